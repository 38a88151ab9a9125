"""Two servers with a data folder each, started at the same moment on one empty PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.processes.sites import (
    PASSWORD,
    arrive,
    import_easy_deal,
    play_all_but_the_last_move,
    succeed,
)
from tests.servers import QUICK_PASSWORDS
from tools.server import Server
from tools.visitor import Visitor


@pytest.fixture(scope="module")
def site(cluster):
    return {"DATABASE_URL": cluster.new_database("two_nodes"), "KLONDIKE_SECRET_KEY": "k" * 50}


@pytest.fixture(scope="module")
def nodes(site, tmp_path_factory):
    variables = {"KLONDIKE_RATE_LIMITS": "on", **QUICK_PASSWORDS, **site}
    first, second = (Server(tmp_path_factory.mktemp("node"), **variables) for _ in range(2))
    try:
        with first, second:
            yield first, second
    finally:
        second.kill()
    succeed(tmp_path_factory.mktemp("check"), "verify_games", **site)


def at_once(nodes, visitor, request):
    """The statuses of six copies of a request, three to each node."""
    copies = [Visitor(node.url, like=visitor) for node in nodes * 3]
    with ThreadPoolExecutor(len(copies)) as pool:
        return sorted(reply.status for reply in pool.map(request, copies))


def count(site, table):
    with psycopg.connect(site["DATABASE_URL"]) as connection:
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_a_sign_in_and_a_game_carry_over_to_the_other_node(nodes):
    here = arrive(nodes[0], "ada")
    here.turn_stock()
    there = Visitor(nodes[1].url, like=here)
    assert there.turn_stock().status == there.get("/accounts/").status == 200
    here.get()
    assert here.board["moves"] == "2"


def test_nodes_racing_on_one_game_apply_each_move_once(nodes):
    visitor = arrive(nodes[0])
    for moves in range(1, 6):
        assert at_once(nodes, visitor, Visitor.turn_stock) == [200] + [409] * 5
        visitor.get()
        assert visitor.board["moves"] == str(moves)


def test_nodes_racing_on_a_new_vegas_deal_charge_one_stake(nodes):
    visitor = arrive(nodes[0])
    terms = {"rule": "d1p1", "scoring": "cumulative", "kind": "random"}
    statuses = at_once(
        nodes, visitor, lambda copy: copy.post("/games/", leaving=copy.board["game"], **terms)
    )
    visitor.get()
    assert (statuses, visitor.board["total"]) == ([200] + [409] * 5, "-52")


def test_nodes_racing_on_a_winning_move_record_one_win(nodes, site, tmp_path):
    code, visitor = import_easy_deal(tmp_path, **site), arrive(nodes[0], "bea")
    last = play_all_but_the_last_move(visitor, code)
    assert at_once(nodes, visitor, lambda copy: copy.play(last)) == [200] + [409] * 5
    assert count(site, "leaderboard_win") == 1
    assert Visitor(nodes[1].url).get(f"/deals/{code}/").text.count('data-player="bea"') == 1


def test_the_first_visits_of_a_day_make_its_deals_once(nodes, site):
    assert at_once(nodes, None, lambda copy: copy.get("/daily/")) == [200] * 6
    assert count(site, "game_daily") == 3


def test_the_nodes_share_the_limit_on_new_games(nodes):
    visitor = arrive(nodes[0])
    copies = [Visitor(node.url, like=visitor) for node in nodes]
    statuses = [copies[n % 2].post("/games/", kind="random").status for n in range(60)]
    assert statuses == [200] * 59 + [429]  # The first of the 60 was dealt on arrival.


def test_the_nodes_share_the_count_of_wrong_passwords(nodes):
    arrive(nodes[0], "cleo")
    copies = [arrive(node) for node in nodes]
    for attempt in range(10):
        copies[attempt % 2].post("/accounts/login/", username="Cleo", password="wrong")
    assert copies[0].post("/accounts/login/", username="cleo", password=PASSWORD).status == 429
