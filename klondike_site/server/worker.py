"""Gunicorn's processes, as this site runs them."""

import asyncio
import os
import signal
import socket
import time
from functools import partial

from gunicorn.arbiter import Arbiter
from gunicorn.workers.gasgi import ASGIWorker

from klondike_site.server.connections import Connection, Connections, make_room

_ROUND_SECONDS = 0.5
_ACCEPTED_AT_ONCE = 16  # Each is an open file before it can be counted.
# Left to itself the kernel would hold megabytes for each slow reader, and hide their progress.
_SEND_BUFFER_BYTES = 128 * 1024


class Master(Arbiter):  # type: ignore[misc]
    def init_signals(self) -> None:
        self.is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        super().init_signals()

    def handle_hup(self) -> None:
        """The terminal has closed. Gunicorn would reload, and serve on with no one to stop it."""
        if not self.is_under_nohup:
            self.handle_term()


class Worker(ASGIWorker):  # type: ignore[misc]
    def init_signals(self) -> None:
        super().init_signals()
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The master answers it for all.

    def run(self) -> None:
        self.loop.run_until_complete(self._listen())

    async def _listen(self) -> None:
        connections = Connections(make_room())
        servers = [await self._accept(each.sock, connections) for each in self.sockets]
        while self.alive and self.ppid == os.getppid():
            self.notify()
            connections.drop_overdue()
            await asyncio.sleep(_ROUND_SECONDS)
        for server in servers:
            server.close()
        await self._finish(connections)

    async def _accept(self, listener: socket.socket, connections: Connections) -> asyncio.Server:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        server = await asyncio.get_running_loop().create_server(
            partial(Connection, self, connections), sock=listener, backlog=_ACCEPTED_AT_ONCE
        )
        listener.listen(self.cfg.backlog)  # asyncio has made the kernel's queue as short.
        return server

    async def _finish(self, connections: Connections) -> None:
        """Requests in hand get their replies, but end before the master would kill them."""
        deadline = time.monotonic() + self.cfg.graceful_timeout - 2
        while time.monotonic() < deadline and any(each.is_in_hand for each in connections):
            await asyncio.sleep(0.05)
        for connection in list(connections):
            connection.drop()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
