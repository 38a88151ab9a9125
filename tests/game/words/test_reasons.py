import pickle
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

import game
from game import rules, words
from game.rules import DEFAULT_RULE, STOCK_RULES, IllegalMove, InvalidDeck, Scoring, arrange
from game.rules.formats import UnreadableDeals, read_deals
from game.rules.reasons import (
    DealFault,
    FaultOnLine,
    Flaw,
    HintReason,
    MoveFault,
    Purpose,
    SolverFault,
    WrongCards,
)
from game.solver import Hint, SolverBusy, hint

BLANKS = ("limit", "word", "column", "size", "expected", "largest", "number", "detail", "field")


def test_every_reason_has_a_sentence_of_its_own():
    reasons = [
        *MoveFault,
        *SolverFault,
        *(DealFault(flaw, dict.fromkeys(BLANKS, 2)) for flaw in Flaw),
        *(HintReason(purpose, ("7H",)) for purpose in Purpose),
    ]
    assert len(set(map(words.say, reasons))) == len(reasons)


def test_a_refused_move_has_a_reason_and_reads_as_its_sentence():
    with pytest.raises(IllegalMove) as raised:
        rules.play(arrange(DEFAULT_RULE, ["KS"]), "draw")
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert error.reason is MoveFault.EMPTY_STOCK
        assert error.args == (str(error),) == ("The stock is empty.",)


def test_an_unreadable_deal_has_a_reason_and_reads_as_its_sentence():
    with pytest.raises(UnreadableDeals) as raised:
        read_deals("\n" + " ".join(["2C", *rules.CARDS[1:]]))
    assert raised.value.reason == FaultOnLine(2, WrongCards(52, (("2C", 2),), ("AC",)))
    assert str(raised.value) == "line 2: two 2C, no AC"


@pytest.mark.parametrize("kind", [IllegalMove, InvalidDeck, UnreadableDeals, SolverBusy])
@pytest.mark.parametrize("args", [(), ("Not {now}.",), ("two", 2)])
def test_an_error_may_be_raised_with_a_callers_own_text(kind, args):
    error = kind(*args)
    assert error.args == args
    assert words.say(error.reason) == str(error) == str(Exception(*args))


def test_a_hint_is_its_move_and_text_and_keeps_its_reason_as_a_value():
    position = arrange(DEFAULT_RULE, ["KS QH", "KH"])
    given = hint(position)
    assert given == Hint("QH:f", "frees the King of spades")
    assert asdict(given) == {"move": "QH:f", "reason": "frees the King of spades"}
    assert given.why == HintReason(Purpose.FREES_CARD, ("KS",))
    assert words.tell_hint(given.move, given.why, position) == (
        "Queen of hearts to its foundation: frees the King of spades."
    )


def test_rules_scorings_and_cards_still_name_themselves():
    assert [STOCK_RULES[key].summary for key in ("d1", "d3p3", "d1p1")] == [
        "Draw 1, unlimited passes",
        "Draw 3, 3 passes",
        "Draw 1, one pass",
    ]
    assert [scoring.label for scoring in Scoring] == ["Standard", "Vegas", "Cumulative Vegas"]
    assert rules.card_name("TH") == "10 of hearts"


@pytest.mark.parametrize(
    ("module", "name"),
    [
        (rules.moves, "COLUMN_RULE"),
        (rules.moves, "EMPTY_COLUMN_RULE"),
        (rules.moves, "FOUNDATION_RULE"),
        (rules.moves, "NO_PASSES_LEFT"),
        (rules.cards, "SUIT_NAMES"),
        (rules.formats.text, "IN_PROGRESS"),
    ],
)
def test_the_rules_still_offer_their_constant_texts(module, name):
    assert getattr(module, name) is getattr(words, name)
    assert not hasattr(module, "say")


def test_putting_a_reason_into_words_loads_neither_django_nor_the_solver():
    program = (
        "import sys; from game.rules.moves import COLUMN_RULE;"
        "print(COLUMN_RULE, {'django', 'numba'} & set(sys.modules))"
    )
    root = Path(game.__file__).parents[1]
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True)
    assert printed == f"{words.COLUMN_RULE} set()\n"
