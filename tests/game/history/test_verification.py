import pytest
from django.core.management import CommandError, call_command

from game.models import Action, Game, Solution
from tests.decks import easy_deck, easy_line


@pytest.fixture
def played(table):
    table.deal(kind="winnable")
    table.deal(easy_deck(), "d1p1", "cumulative")
    table.play("draw")
    table.act("undo")
    table.act("pause")
    table.play_to_the_end(easy_line(easy_deck()))
    return Game.objects.filter(pk=table.board.game)


def test_honest_games_pass(played, capsys):
    call_command("verify_games")
    assert "Games verified: 2" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("tamper", "named"),
    [
        (lambda game: game.update(score=999), "score differs from its log (999, not 208)"),
        (lambda game: game.update(mark="unassisted"), "mark differs"),
        (lambda game: game.update(elapsed_ms=10**9), "elapsed_ms differs"),
        (lambda game: game.update(status="lost"), "status differs"),
        (lambda game: game.update(total_before=500), "Vegas totals differ"),
        (lambda game: Action.objects.filter(kind="pause").delete(), "does not follow"),
        (lambda game: Action.objects.filter(kind="move").update(played="redeal"), "not replay"),
        (lambda game: Action.objects.filter(kind="undo").update(kind="redo"), "leaves the line"),
        (lambda game: Solution.objects.update(line="draw"), "does not win"),
    ],
)
def test_tampering_is_caught_and_named(played, capsys, tamper, named):
    tamper(played)
    with pytest.raises(CommandError) as failure:
        call_command("verify_games")
    assert failure.value.returncode == 1
    assert named in capsys.readouterr().err
