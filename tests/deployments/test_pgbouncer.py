"""Behind PgBouncer in transaction mode, which hands each transaction to another connection."""

import json

import psycopg
import pytest

from tests.postgres import Cluster, free_port
from tests.processes.sites import (
    BusyPlayers,
    arrive,
    import_easy_deal,
    play_all_but_the_last_move,
    succeed,
)
from tools.server import Server
from tools.visitor import Visitor


@pytest.fixture
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture
def site(cluster, folder, launch):
    port = free_port()
    (folder / "users").write_text('"klondike" ""\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\npostgres = host=127.0.0.1 port={cluster.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = trust\nauth_file = {folder}/users\n"
        "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
    )
    launch("pgbouncer", "--quiet", folder / "pgbouncer.ini", port=port)
    url = f"postgres://klondike@127.0.0.1:{port}/postgres"
    return {"DATABASE_URL": url, "KLONDIKE_SECRET_KEY": "k" * 50}


def test_nodes_start_together_and_again_and_everything_works(tmp_path, cluster, site):
    first, second = (Server(tmp_path / name, **site) for name in ("first", "second"))
    try:
        with first, second:
            code, player = import_easy_deal(tmp_path, **site), arrive(first, "ada")
            assert player.play(play_all_but_the_last_move(player, code)).status == 200
            assert player.board["status"] == "won"
    finally:
        second.kill()

    with Server(tmp_path / "first", **site) as again, BusyPlayers(again) as others:
        data = json.loads(Visitor(again.url, like=player).get("/accounts/download/").text)
        assert player.board["game"] in [game["id"] for game in data["games"]]
        assert len(data["leaderboard_wins"]) == 1
        assert "No mismatch" in succeed(tmp_path, "verify_games", **site)
        assert succeed(tmp_path, "export_deals", **site).strip()
    assert others.statuses == {200}
    assert "ERROR" not in again.log.read_text()
    with psycopg.connect(cluster.url()) as direct:
        assert not direct.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchall()
