"""The `klondike` command."""

import os
import signal
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "klondike_site.settings")
    try:
        execute_from_command_line(sys.argv)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except ImproperlyConfigured as error:
        sys.exit(f"klondike: {error}")
    except (DatabaseError, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        if isinstance(error, OSError):
            sys.exit(f"klondike: {error}. Is the data folder, or the output, full or read-only?")
        sys.exit(f"klondike: the database failed: {error}")
