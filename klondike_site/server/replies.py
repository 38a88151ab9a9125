"""A reply on its way from the thread that makes it to the event loop that sends it."""

import asyncio
import threading
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import Any, Self
from wsgiref.types import WSGIApplication, WSGIEnvironment

IN_MEMORY_BYTES = 256 * 1024  # More than any page or static file. A longer download goes to disk.
PIECE_BYTES = 64 * 1024


class Reply:
    """The thread writes at its own speed, however slowly the client reads."""

    status: int
    headers: list[tuple[str, str]]

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop, self._grown = loop, asyncio.Event()
        self._lock = threading.Lock()
        self._spool = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        self._written = self._taken = 0
        self._is_made = False
        self._error: Exception | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._spool.close()  # If the client has gone, the thread stops at its next write.

    # In the thread

    def make(self, application: WSGIApplication, environ: WSGIEnvironment) -> None:
        if self._spool.closed:
            return
        try:
            response: Any = application(environ, self._start)
            with closing(response):
                for chunk in response:
                    self._write(chunk)
        except Exception as error:
            self._error = error
        self._is_made = True
        self._loop.call_soon_threadsafe(self._grown.set)

    def _start(self, status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
        self.status = int(status[:3])
        self.headers = [(name, value.strip()) for name, value in headers]
        return self._write

    def _write(self, chunk: bytes) -> None:
        with self._lock:
            was_short = self._written - self._taken < PIECE_BYTES
            self._spool.seek(self._written)
            self._written += self._spool.write(chunk)
            if was_short and self._written - self._taken >= PIECE_BYTES:
                self._loop.call_soon_threadsafe(self._grown.set)

    # In the event loop

    async def wait_for_piece(self) -> None:
        while not self._is_made and self._written - self._taken < PIECE_BYTES:
            self._grown.clear()
            await self._grown.wait()
        if self._error:
            raise self._error  # The connection is then cut, so half a reply cannot pass for whole.

    def take_piece(self) -> tuple[bytes, bool]:
        """The next bytes, and whether more follow."""
        with self._lock:
            self._spool.seek(self._taken)
            piece = self._spool.read(PIECE_BYTES)
            self._taken += len(piece)
            is_whole = self._is_made and not self._error and self._taken == self._written
        return piece, not is_whole
