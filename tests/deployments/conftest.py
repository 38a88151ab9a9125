"""The site behind the programs that operators put around it. Run by `make test-deployments`."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.processes.sites import wait_until


@pytest.fixture
def folder():
    """Unlike tmp_path, a program can still use it after giving up root."""
    with tempfile.TemporaryDirectory(prefix="klondike-deployment-") as name:
        if os.geteuid() == 0:
            shutil.chown(name, "nobody")
        yield Path(name)


@pytest.fixture
def launch(folder):
    """Starts a program and waits for its port. It is stopped after the test."""
    with ExitStack() as running:

        def launch(name, *arguments, port):
            program = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
            assert program, f"{name} is not installed."
            user = "nobody" if os.geteuid() == 0 else None
            process = running.enter_context(subprocess.Popen([program, *arguments], user=user))
            running.callback(process.terminate)

            def is_listening():
                assert process.poll() is None
                with socket.socket() as probe:
                    return probe.connect_ex(("127.0.0.1", port)) == 0

            wait_until(is_listening)

        yield launch
