"""The WSGI application, with static files collected and the solver ready."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "klondike_site.settings")
django.setup(set_prefix=False)

from klondike_site.handler import Handler  # noqa: E402
from klondike_site.startup import prepare_process  # noqa: E402

prepare_process()  # Before the handler, because WhiteNoise lists the files when it is built.
application = Handler()
