"""`python -m tests.slow_site PATIENCE OPEN_FILES serve ...`: the site, with a long /download."""

import os
import resource
import signal
import sys

import django
from django.http import StreamingHttpResponse
from django.urls import get_resolver, path

from klondike_site.cli import main
from klondike_site.server import connections

PIECE, DOWNLOAD_PIECES = bytes(range(250)) * 40, 200


def download(request):
    def pieces():
        yield from [PIECE] * DOWNLOAD_PIECES
        if "fail" in request.GET:
            raise OSError("The disk has gone.")

    return StreamingHttpResponse(pieces())


if __name__ == "__main__":
    connections.PATIENCE_SECONDS = float(sys.argv.pop(1))
    open_files = min(int(sys.argv.pop(1)), resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    resource.setrlimit(resource.RLIMIT_NOFILE, (open_files // 2, open_files))
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests themselves may run under nohup.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "klondike_site.settings")
    django.setup()
    get_resolver().url_patterns.append(path("download", download))
    main()
