import pytest

from game.models import Game
from tests.decks import easy_deck, seeded_deck

HELP = ["undo", "redo", "hint", "next", "rewind", "playout", "restart"]


def listed(pairs, action):
    return [pair.partition(":")[2] for pair in pairs.split() if pair.startswith(f"{action}:")]


def study(table):
    table.play("draw", "draw")
    table.act("giveup")
    return table.post(f"/games/{table.board.game}/review/play-on/", move=1)


@pytest.mark.parametrize("action", HELP)
@pytest.mark.parametrize("earlier", [None, "hint", "playout"])
def test_the_board_names_the_mark_that_each_help_then_gives(table, earlier, action):
    table.deal(easy_deck())
    table.play("draw", "draw")
    if earlier:
        table.act(earlier)
    if action == "redo":
        table.act("undo")
    named = listed(table.board.marks, action)
    after = table.restart() if action == "restart" else table.act(action)
    assert (after.http_status, [after.help]) == (200, named)


def test_practice_is_warned_of_in_every_game_and_restart_every_time(table):
    fresh = table.deal(easy_deck())
    assert listed(fresh.warns, "hint") == listed(fresh.warns, "restart") == ["assisted", "first"]
    assert listed(fresh.warns, "playout") == ["practice", "first"]
    assert table.act("hint").warns == "playout:practice restart:assisted"
    assert table.act("playout").warns == "restart:assisted"
    assert table.deal(easy_deck(1)).warns == "playout:practice restart:assisted"


def test_help_that_costs_no_place_on_the_leaderboard_does_not_spend_the_warning(table):
    table.deal(seeded_deck(1))
    assert "first" not in study(table).warns
    table.act("undo")
    assert table.restart().help == "assisted"
    table.act("hint")
    assert listed(table.deal().warns, "undo") == ["assisted", "first"]
    table.restart()
    assert "first" not in table.deal().warns


def test_leaving_a_study_from_another_page_threatens_no_loss(table):
    table.deal(seeded_deck(1))
    code = table.game.deal.code
    study(table)
    table.play("draw")
    page = table.client.post("/games/", {"deal": code, "untouched": "1"}).text
    assert "you lose nothing" in page
    assert "counts as lost" not in page
    assert Game.objects.get(on_table=True).is_study
