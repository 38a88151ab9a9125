"""Lets an analysis run only in the gaps between this process's other requests."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.signals import request_finished, request_started
from django.dispatch import receiver

WAITS_FOR_A_TURN_SECONDS = 0.1
WAITS_IF_URGENT_SECONDS = 0.4
GIVES_WAY_SECONDS = 0.1  # At most, each time: on a node that is never idle, a review still ends.
_LOOKS_AGAIN_SECONDS = 0.002

_turn = threading.Lock()
_serving: set[int] = set()  # The threads that are answering anything but an analysis.
_urgent: set[int] = set()  # Those that wait to give a first verdict.


@receiver(request_started)
def note_request(**signal: Any) -> None:
    _serving.add(threading.get_ident())


@receiver(request_finished)
def forget_request(**signal: Any) -> None:
    _serving.discard(threading.get_ident())


@contextmanager
def turn(*, is_urgent: bool = False) -> Iterator[bool]:
    """Yields whether it came. There is one at a time, so the solver keeps a slot for players."""
    forget_request()
    if is_urgent:
        _urgent.add(threading.get_ident())
    has_come = _turn.acquire(
        timeout=WAITS_IF_URGENT_SECONDS if is_urgent else WAITS_FOR_A_TURN_SECONDS
    )
    _urgent.discard(threading.get_ident())
    try:
        yield has_come
    finally:
        if has_come:
            _turn.release()


def is_wanted() -> bool:
    """Whether the one who has the turn should cut it short."""
    return bool(_urgent)


def give_way() -> None:
    deadline = time.monotonic() + GIVES_WAY_SECONDS
    while _serving and time.monotonic() < deadline:
        time.sleep(_LOOKS_AGAIN_SECONDS)
