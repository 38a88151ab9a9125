import psutil
import pytest

from tests.processes.sites import BusyPlayers, arrive, succeed, wait_until
from tools.server import Server


def test_kill_9_in_mid_play_loses_no_acknowledged_move(tmp_path):
    with Server(tmp_path, workers=2) as server, BusyPlayers(server) as players:
        server.kill()
    with Server(tmp_path) as server:
        for found, told in zip(players.moves_found_at(server), players.acknowledged(), strict=True):
            assert found in (told, told + 1)  # One may have been stored and not yet answered.
    succeed(tmp_path, "verify_games")


def test_play_goes_on_after_postgresql_crashes_and_restarts(tmp_path, cluster, postgres):
    with Server(tmp_path, **postgres) as server:
        idle = arrive(server)
        with BusyPlayers(server) as players:
            cluster.stop()
            try:
                told = players.acknowledged()
                wait_until(lambda: 503 in players.statuses)
                assert idle.get("/healthz").status == idle.get("/").status == 503
                assert idle.get("/no/such/page/").status == 503
            finally:
                cluster.start()
            assert all(map(int.__ge__, players.moves_found_at(server), told))
            players.wait_for_more_moves()
        assert players.statuses <= {200, 409, 503}
        assert players.moves_found_at(server) == players.acknowledged()
        assert idle.turn_stock().status == 200
    succeed(tmp_path, "verify_games", **postgres)


def assert_refused_and_then_accepted(server, set_writable):
    visitor = arrive(server)
    assert visitor.turn_stock().status == 200
    set_writable(False)
    try:
        refused = visitor.turn_stock()
        assert visitor.get("/readyz").status == 503
    finally:
        set_writable(True)
    assert refused.status == 503
    assert "Your game is safe" in refused.text
    assert visitor.turn_stock().status == visitor.get("/readyz").status == 200
    assert visitor.board["moves"] == "2"
    assert "The database failed" in server.log.read_text()


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit another process's files")
def test_a_full_disk_under_sqlite_gets_a_clear_message_and_then_recovers(tmp_path):
    def set_writable(is_writable):
        largest_file = psutil.RLIM_INFINITY if is_writable else 4096
        for process in server.processes():
            process.rlimit(psutil.RLIMIT_FSIZE, (largest_file, psutil.RLIM_INFINITY))

    with Server(tmp_path) as server:
        assert_refused_and_then_accepted(server, set_writable)
    succeed(tmp_path, "verify_games")


def test_a_read_only_postgresql_gets_a_clear_message_and_then_recovers(tmp_path, cluster, postgres):
    def set_writable(is_writable):
        cluster.sql(f"ALTER SYSTEM SET default_transaction_read_only = {not is_writable}")
        cluster.stop()
        cluster.start()

    with Server(tmp_path, **postgres) as server:
        assert_refused_and_then_accepted(server, set_writable)
    succeed(tmp_path, "verify_games", **postgres)
