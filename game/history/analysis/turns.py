"""Lets an analysis run only in the gaps between this process's other requests."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.signals import request_finished, request_started
from django.dispatch import receiver

WAITS_FOR_A_TURN_SECONDS = 0.1
GIVES_WAY_SECONDS = 0.1  # At most, each time: on a node that is never idle, a review still ends.
_LOOKS_AGAIN_SECONDS = 0.002

_turn = threading.Lock()
_serving: set[int] = set()  # The threads that are answering anything but an analysis.


@receiver(request_started)
def note_request(**signal: Any) -> None:
    _serving.add(threading.get_ident())


@receiver(request_finished)
def forget_request(**signal: Any) -> None:
    _serving.discard(threading.get_ident())


@contextmanager
def turn() -> Iterator[bool]:
    """Yields whether it came. There is one at a time, so the solver keeps a slot for players."""
    forget_request()
    has_come = _turn.acquire(timeout=WAITS_FOR_A_TURN_SECONDS)
    try:
        yield has_come
    finally:
        if has_come:
            _turn.release()


def give_way() -> None:
    deadline = time.monotonic() + GIVES_WAY_SECONDS
    while _serving and time.monotonic() < deadline:
        time.sleep(_LOOKS_AGAIN_SECONDS)
