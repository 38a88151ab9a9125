"""Runs the WSGI application for an event loop, with one change of thread each way.

Django's own ASGI handler takes a thread and a database connection for each request, and doubles the
cost of a move. General adapters change thread for each piece, and keep one while a client reads.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings

from klondike_site.server.replies import IN_MEMORY_BYTES, Reply

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class Bridge:
    def __init__(self, application: WSGIApplication, threads: int) -> None:
        self.application = application
        self.threads = ThreadPoolExecutor(threads, "request")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
            return
        environ, limit = _environ(scope), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = environ["wsgi.input"] = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        with body, Reply(asyncio.get_running_loop()) as reply:
            size, is_unread = int(environ.get("HTTP_CONTENT_LENGTH", 0)), True
            try:
                if size <= limit:
                    size, is_unread = await _read(receive, body, limit)
            except ConnectionError:
                return
            environ["CONTENT_LENGTH"] = str(size)  # By which the site refuses one that is too long.
            self.threads.submit(reply.make, self.application, environ)
            await reply.wait_for_piece()
            body.close()
            await _send(reply, send)
        # To close with bytes unread would reset the connection, and could lose the refusal.
        while is_unread:
            is_unread = (await receive()).get("more_body", False)


async def _read(receive: Receive, body: IO[bytes], limit: int) -> tuple[int, bool]:
    """Returns the size so far, and whether it stopped short because that is over the limit."""
    size, has_more = 0, True
    while has_more and size <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        size += len(message["body"])
        has_more = message["more_body"]
        if size <= limit:
            body.write(message["body"])
    body.seek(0)
    return size, has_more


async def _send(reply: Reply, send: Send) -> None:
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    while True:
        piece, has_more = reply.take_piece()
        await send({"type": "http.response.body", "body": piece, "more_body": has_more})
        if not has_more:
            return
        await reply.wait_for_piece()


def _environ(scope: Message) -> WSGIEnvironment:
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, raw in scope["headers"]:
        if b"_" in name:  # X_Forwarded_For would pass for the header that a proxy vouches for.
            continue
        key, value = (
            "HTTP_" + name.decode("latin-1").upper().replace("-", "_"),
            raw.decode("latin-1"),
        )
        if key in environ:
            value = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + value
        environ[key] = value
    environ["CONTENT_TYPE"] = environ.pop("HTTP_CONTENT_TYPE", "")
    return environ
