"""The default server beside clients that are silent, stalled, dripping or slow to read."""

import json
import select
import signal
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest

from tests.processes.sites import arrive, wait_until
from tests.slow_site import DOWNLOAD_PIECES, PIECE
from tools import server as servers
from tools.server import Server
from tools.visitor import Visitor

POST = b"POST /games/ HTTP/1.1\r\nHost: localhost\r\nHX-Request: true\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
DOWNLOAD = b"GET /download HTTP/1.1\r\nHost: localhost\r\n\r\n"
STALLS = [b"", POST, POST + b"Content-Length: 50\r\n\r\nrule", CHUNKED + b"5\r\nru"]


def start(folder, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(servers, "MANAGE", [sys.executable, "-m", "tests.slow_site", *arguments])
        return Server(folder)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with start(tmp_path_factory.mktemp("patient"), "600", "2000") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="module")
def strict_server(tmp_path_factory):
    """It waits one second for a client, and may have 256 files open."""
    with start(tmp_path_factory.mktemp("strict"), "1", "256") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def connect():
    with ExitStack() as sockets:

        def connect(server, sent):
            client = sockets.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16384)
            client.settimeout(60)
            client.connect(("127.0.0.1", urlsplit(server.url).port))
            client.sendall(sent)
            return client

        yield connect


def reply_on(client, method="GET"):
    with closing(HTTPResponse(client, method=method)) as response:
        response.begin()
        return response.status, response.read()


def is_held(server, client):
    """Whether the worker still has this client's socket."""
    theirs = server.processes()[1].net_connections()
    return client.getsockname() in [tuple(each.raddr) for each in theirs]


def test_others_play_beside_500_slow_clients_who_can_then_finish(server, connect):
    files = json.loads((server.data_dir / "static/staticfiles.json").read_text())["paths"]
    script = files["admin/js/vendor/xregexp/xregexp.min.js"]
    static = f"GET /static/{script} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    stalled = [connect(server, sent) for sent in STALLS * 115]
    readers = [connect(server, sent) for sent in [DOWNLOAD, static * 5] * 20]
    visitor = arrive(server)
    assert [visitor.turn_stock().status for _ in range(5)] == [200] * 5

    assert reply_on(readers[0]) == (200, PIECE * DOWNLOAD_PIECES)
    assert reply_on(readers[1]) == (200, (server.data_dir / "static" / script).read_bytes())
    stalled[0].sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert reply_on(stalled[0]) == (200, b"ok")


def test_each_kind_of_slow_client_is_dropped_but_an_idle_player_is_not(strict_server, connect):
    player = arrive(strict_server)
    clients = [connect(strict_server, sent) for sent in [*STALLS, DOWNLOAD]]
    assert clients[-1].recv(12) == b"HTTP/1.1 200"
    wait_until(lambda: not any(is_held(strict_server, client) for client in clients))
    assert player.turn_stock().status == 200


@pytest.mark.parametrize("opening", [POST + b"X-Slow: ", POST + b"Content-Length: 9999\r\n\r\n"])
def test_dripping_bytes_wins_no_time_even_after_a_good_request(strict_server, connect, opening):
    client = connect(strict_server, b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert reply_on(client)[0] == 200
    client.sendall(opening)
    wait_until(lambda: select.select([client], [], [], 0.1)[0] or not client.send(b"x"))
    wait_until(lambda: not is_held(strict_server, client))


def test_more_clients_than_open_files_shut_no_one_out(strict_server, connect):
    for _ in range(300):
        connect(strict_server, POST)
    assert arrive(strict_server).turn_stock().status == 200
    assert "Too many open files" not in strict_server.log.read_text()


@pytest.mark.parametrize(
    "sent",
    [
        POST + b"Content-Length: 1000001\r\n\r\n",
        POST + b"Content-Length: 3000000\r\n\r\n" + b"x" * 3_000_000,
        CHUNKED + (b"186a0\r\n" + b"x" * 100_000 + b"\r\n") * 11,
    ],
    ids=["announced", "sent whole", "chunked and unfinished"],
)
def test_a_body_is_refused_as_soon_as_it_passes_the_limit(server, connect, sent):
    assert reply_on(connect(server, sent)) == (413, b"A request can be 1 MB at most.")


def test_a_chunked_form_arrives_whole(server, connect):
    cookies = arrive(server).cookies
    headers = "".join(f"Cookie: {name}={value}\r\n" for name, value in cookies.items())
    headers += f"X-CSRFToken: {cookies['csrftoken']}\r\nTransfer-Encoding: chunked\r\n"
    headers += "Content-Type: application/x-www-form-urlencoded\r\n\r\n"
    body = "6\r\nrule=d\r\nd\r\n3&kind=random\r\n0\r\n\r\n"
    status, board = reply_on(connect(server, POST + (headers + body).encode()))
    assert status == 200
    assert b'data-draw="3"' in board


def test_a_download_that_fails_half_way_is_not_passed_off_as_whole(tmp_path, connect):
    with start(tmp_path, "600", "2000") as server:
        client, received = connect(server, DOWNLOAD.replace(b"download", b"download?fail")), b""
        while more := client.recv(1 << 20):
            received += more
        assert not received.endswith(b"0\r\n\r\n")
        assert Visitor(server.url).get("/healthz").status == 200

        processes = server.processes()  # And closing the terminal stops it, whoever is stalled.
        for stall in STALLS:
            connect(server, stall)
        for process in processes:
            process.send_signal(signal.SIGHUP)
        assert server.process.wait(60) == 0
        assert not any(process.is_running() for process in processes)
        assert "SIGKILL" not in server.log.read_text()


@pytest.mark.parametrize("path", ["/", "/learn/", "/download", "/no/such/page/"])
def test_head_gets_no_body_no_cookie_and_no_line_in_the_log(server, connect, path):
    log = server.log.read_text()
    sent = f"HEAD {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    with connect(server, sent.encode()).makefile("rb") as reply:
        headers, _, body = reply.read().partition(b"\r\n\r\n")
    assert (headers[9:12], body) == (b"404" if "such" in path else b"200", b"")
    assert b"guest=" not in headers
    assert server.log.read_text() == log
