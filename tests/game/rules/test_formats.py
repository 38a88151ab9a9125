import json
import re
from random import Random

import pytest

from game import rules
from game.rules import CARDS, RANKS, STOCK_RULES, SUITS
from game.rules.formats import UnreadableDeals, decode, read_deals, read_decks
from tests.decks import seeded_deck
from tests.outside_data import DATA_DIR, needs_outside_data, read_cases

DECK = seeded_deck(1)
OURS = " ".join(DECK)
_START = rules.deal(DECK, STOCK_RULES["d1"])
COLUMNS = [[*column.down, *column.up] for column in _START.columns]
_COLUMN_LINES = [" ".join([*(f"<{c}>" for c in column[:-1]), column[-1]]) for column in COLUMNS]
_TALON = " ".join(DECK[28:])
BOARD = "\n".join([f"Talon: {_TALON}", *_COLUMN_LINES])
SOLVER_BOARD = "\n: ".join(
    [f"Foundations: H-0 C-0 D-0 S-0\nTalon: ==> {_TALON} <==", *_COLUMN_LINES]
)
DIGITS = "".join(f"{RANKS.index(rank) + 1:02}{SUITS.index(suit) + 1}" for rank, suit in DECK)


def solvitaire(**changes):
    fields = {"tableau piles": COLUMNS, "stock": DECK[28:][::-1], **changes}
    return json.dumps(fields, indent=1).replace("T", "10")


WRITTEN = {
    "ours": OURS,
    "board": BOARD,
    "solver board": SOLVER_BOARD,
    "digits": DIGITS,
    "solvitaire": solvitaire(),
    "our JSON": json.dumps({"code": "abc", "deck": OURS}),
}
SAVED = {
    "as it is": lambda text: text,
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n \n") + "\n\n",
    "indented": lambda text: "  " + text.replace("\n", " \n\t"),
    "comments": lambda text: "# Talon: {x\n" + text.replace("\n", "\n# 7H\n") + " # the end",
    "// comments": lambda text: "// A\n" + text.replace("\n", "\n  // B\n"),
    "code block": lambda text: f"```text\n{text}\n```",
    "lower case": str.lower,
    "tens": lambda text: re.sub(r"T(?=[CDHS])", "10", text),
    "symbols": lambda text: re.sub(
        r"(?<=[\dATJQK])[CDHS]\b", lambda suit: "♣♦♥♠"[SUITS.index(suit[0])] + "\ufe0f", text
    ),
}


def refusal(text, **options):
    with pytest.raises(UnreadableDeals) as raised:
        read_deals(text, **options)
    return str(raised.value)


@needs_outside_data
def test_every_sample_from_another_program_gives_its_deck():
    cases = read_cases("formats/expected.jsonl")
    assert cases
    for case in cases:
        text = case.get("text") or decode((DATA_DIR / "formats" / case["file"]).read_bytes())
        assert read_decks(text) == [tuple(case["deck"].split())], case


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("written", WRITTEN)
def test_each_format_gives_the_same_deck_however_it_was_saved(written, saved):
    assert read_decks(decode(SAVED[saved](WRITTEN[written]).encode())) == [DECK]


@pytest.mark.parametrize(
    "text",
    [
        *(between.join(DECK) for between in (",", ", ", ";", "\t", "\xa0", "")),
        str(list(DECK)),
        f',,,\n"{OURS}",,\n;;',
        BOARD.replace(" ", ", "),
        re.sub("[<>]", "", BOARD),
        " ".join(re.findall("...", DIGITS)),
        solvitaire(waste=[], foundations=[[], [], [], []]),
        solvitaire().replace('"A', '"1').replace('"J', '"11').replace('"K', '"13'),
    ],
)
def test_cards_may_be_set_apart_and_spelled_as_people_do(text):
    assert read_decks(text) == [DECK]


SPREAD = ",".join(DECK)
CARD_COLUMNS = ",".join(f"Card {number}" for number in range(1, 53))


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("text", "title", "note"),
    [
        (f"Deck\n{OURS}", "", ""),
        (f"{CARD_COLUMNS}\n{SPREAD}", "", ""),
        (f"Name,{CARD_COLUMNS},Notes\nAS,{SPREAD},Hard", "AS", "Hard"),
        (f"title,cards,note\nMine,{SPREAD},Hard", "Mine", "Hard"),
        (f'sep=,\n"Title", "Deck"\n,\n# no\n#1 ""x"",{DIGITS}\n', '#1 ""x""', ""),
        (
            f'#,Deal,Title,By,Note\r\n1,{OURS},pysol:1,Me,"Two\r\n""lines"""',
            "pysol:1",
            'Two\n"lines"',
        ),
        (f"Deal #1,{OURS}", "Deal #1", ""),
        (f"{SPREAD},Green Felt’s best,,", "Green Felt’s best", ""),
        (f'"Mine","{OURS}"', "Mine", ""),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_spreadsheets_row_gives_its_deck_title_and_note(text, title, note, delimiter):
    [deal] = read_deals(text.replace(",", delimiter))
    assert deal[1:] == (DECK, title, note)


def test_a_spreadsheets_rows_may_hold_game_numbers_and_know_their_lines():
    deals = read_deals('game,note\npysol:1,"A\nB"\ngame,note\n"pysol:32,001",5')
    assert [deal.deck for deal in deals] == read_decks("pysol:1\npysol:32001")
    assert [(deal.line, deal.note) for deal in deals] == [(2, "A\nB"), (5, "5")]


@pytest.mark.parametrize("written", WRITTEN)
def test_invisible_marks_among_the_cards_mean_nothing(written):
    assert read_decks("\ufeff\u200b" + WRITTEN[written].replace(" ", "\u200b ")) == [DECK]


def test_one_file_may_mix_formats_and_each_deal_knows_its_line():
    texts = [*WRITTEN.values(), f"[{solvitaire()},\n{solvitaire()}]", OURS]
    deals = read_deals("\n".join(texts))
    assert [deal.deck for deal in deals] == [DECK] * 9
    assert [deal.line for deal in deals[:5]] == [1, 2, 10, 19, 20]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("PySol: #00032-001 # the 2nd", "pysol:32001"),
        ("pysol:1,234_567.890 12#3", "pysol:1234567890123"),
        ("pysol:ms617", "pysol:617"),
        ("pysol:32,001", "pysol:32001"),
        ("pysol:32.001,,", "pysol:32001"),
        ("pysol:3_2-0.0,0 1", "pysol:320001"),
        ("https://greenfelt.net/klondike3?game=123&x=4", "greenfelt:123"),
        ("Green Felt 123", "greenfelt:123"),
    ],
)
def test_a_game_number_may_be_typed_as_its_program_shows_it(typed, plain):
    assert read_decks(typed) == read_decks(plain)


def test_pysol_changes_generator_at_32000():
    assert read_decks("pysol:31999") == read_decks("pysol:ms31999")
    assert read_decks("pysol:32000") != read_decks("pysol:ms32000")


def test_pysol_game_one_starts_with_the_cards_of_freecell_game_one():
    # FreeCell's first row is JD 2D 9H JC 5D 7H, and PySolFC deals it to columns 7 to 2.
    assert read_decks("pysol:1")[0][6:0:-1] == ("JD", "2D", "9H", "JC", "5D", "7H")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# only a comment", "there is no deal in it"),
        (f"{OURS}\n\n{OURS.replace('8H', '7H')}", "line 3: two 7H, no 8H"),
        (OURS[:-3], f"line 1: 51 cards, not 52, no {DECK[-1]}"),
        (OURS.replace("8H", "1H"), "line 1: '1H' is not a card"),
        ("AS" * 1001, "line 1: the line is longer than the limit of 2,000"),
        (decode(OURS.encode("utf-16")), "line 1: this is not UTF-8 text"),
        (DIGITS[:-1], "line 1: 155 digits, not 156"),
        ("145" + DIGITS[3:], "line 1: '145' is not a card"),
        ("617", "line 1: whose game number is this? Write pysol:617 or greenfelt:617"),
        ("Game: 6330", "line 1: only Klondike-Solver can deal"),
        ("pysol:0", "line 1: this kind of game number runs from 1 to 100000000000000000000"),
        ("pysol:ms2147483648", "line 1: this kind of game number runs from 1 to 2147483647"),
        ("greenfelt:2147483647", "line 1: this kind of game number runs from 1 to 2147483646"),
        ("pysol:12x", "line 1: a game number is written like"),
        (
            "pysol:1.5",
            "line 1: PySolFC would read '1.5' as 15; if you mean that game, write pysol:15",
        ),
        ("pysol:-5", "line 1: PySolFC would read '-5' as 5;"),
        ("pysol:1,5", "line 1: PySolFC would read '1,5' as 15;"),
        ("pysol:32001.0", "line 1: PySolFC would read '32001.0' as 320010;"),
        ("pysol:ms1-10", "line 1: PySolFC would read '1-10' as ms110;"),
        ("pysol:1 2", "line 1: PySolFC would read '1 2' as 12;"),
        ("zq9j3kk9rqru", "line 1: a deal’s link or code holds no cards"),
        ("https://a.example/deals/zq9j3kk9rqru/?rule=d1", "line 1: a deal’s link or code"),
        ("https://a.example/daily/", "line 1: this address is not that of one deal"),
        (f"Titel;Karten\nMeins;{OURS}", "line 1: which column is which? Start with a header row"),
        (f"My deals,\ntitle,deck\nA,{OURS}", "line 1: which column is which?"),
        ("pysol:1,pysol:2", "line 1: which column is which?"),
        (f"Mine,{OURS},Hard", "line 1: which column is which?"),
        (f"Mine,{OURS[:-3]}", "line 1: 51 cards, not 52"),
        (",".join(DECK).replace("8H", "1H"), "line 1: '1H' is not a card"),
        (f"Deal,pysl:1\n{OURS}", "line 1: 'DEAL' is not a card"),
        (f"title,deck\nA,{OURS}\nB,\n", "line 3: there is no deal in this row"),
        (f"title,deck\nA,{OURS[:8]}", "line 2: 3 cards, not 52"),
        (f"deck,title\n{OURS},Yes, please", "line 2: this is not valid CSV (the row has more"),
        (f'deck,title\n{OURS},"A\n{OURS},B', "line 2: this is not valid CSV"),
        (f"deck,title\n{OURS},{'x' * 81}", 'line 2: "title" must be text of at most 80'),
        (decode(f"deck,title\n{OURS},Café".encode("cp1252")), "line 2: this is not UTF-8"),
        (decode(f'{{"deck":"{OURS}","title":"é"}}'.encode("cp1252")), "line 1: this is not UTF-8"),
        ("greenfelt:-4", "line 1: a game number is written like"),
        (BOARD.rpartition("\n")[0], "line 1: this board has 6 of its 7 columns"),
        (BOARD.rpartition("\n")[0] + "\n" + BOARD, "line 8: column 7 should come here"),
        (BOARD[:-3], "line 8: column 7 has 6 cards"),
        (BOARD[:-2] + DECK[0], f"line 8: two {DECK[0]}, no {DECK[27]}"),
        (BOARD[:-2] + f"<{DECK[27]}>", "line 8: in a fresh deal, only the last card"),
        (BOARD.replace(DECK[28], ""), "line 1: a fresh deal has 24 cards in the stock, not 23"),
        (SOLVER_BOARD.replace("C-0", "C-A"), "line 1: a foundation is not empty"),
        (SOLVER_BOARD.replace("==> ", "AS ==> "), "line 2: a card is in the waste"),
        (solvitaire(waste=["AS"]), 'line 1: a card is in "waste"'),
        (solvitaire(stock=["##"] * 24), "line 1: Solvitaire has hidden a card"),
        (solvitaire(stock=7), 'line 1: "stock" must be an array of cards'),
        ('\n{\n"stock": [}', "line 3: this is not valid JSON"),
        ('{"a":' + "[" * 5000, "line 1: this JSON is not a deal"),
        ('{"a":"' + "x" * 40_000, "line 1: the object is longer than the limit"),
        (f"[{WRITTEN['our JSON']},", "line 1: the JSON array needs another deal"),
        (json.dumps({"deck": OURS, "title": "\0"}), 'line 1: "title" must be text'),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_wrong_file_is_refused_with_the_line_and_the_cause(text, message):
    assert refusal(text).startswith(message)


def test_too_many_deals_are_refused_before_any_is_read():
    assert len(read_deals("pysol:1\n" * 3, limit=3)) == 3
    assert refusal("nonsense\n" * 9, limit=3) == "line 4: too many deals; the limit is 3 at a time"


def test_a_comment_need_not_be_utf8():
    assert read_decks(decode(f"# café\n{OURS}".encode("cp1252"))) == [DECK]


def test_mangled_files_give_only_whole_decks_or_clean_refusals():
    random, outcomes = Random(7), set()
    samples = [*WRITTEN.values(), "pysol:32001", "pysol:ms617", "greenfelt:123"]
    samples += [f"Mine,{OURS}", f'title,deck,note\nA,{SPREAD},"B"']
    scraps = [*'\n\r\0 #,:<>[]{}"-019ATs♥²٣ß\ud800', "==>", "null", "1e999", "Talon:", "\\u0000"]
    for _ in range(4000):
        text = "\n".join(random.sample(samples, random.randint(1, 2)))
        for _ in range(random.randint(1, 3)):
            at, other = random.randrange(len(text) + 1), random.randrange(len(text) + 1)
            put = random.choice(["", random.choice(scraps), text[other : other + 9]])
            text = text[:at] + put + text[at + random.choice([0, 1, 3, 40]) :]
        try:
            decks = read_decks(text)
        except UnreadableDeals as error:
            outcomes.add("refused")
            reason = str(error)
        else:
            outcomes.add("read")
            assert all(sorted(deck) == sorted(CARDS) for deck in decks)
            continue
        assert re.fullmatch(r"line \d+: .{5,120}|there is no deal in it", reason), text
        assert reason.isprintable()
    assert outcomes == {"read", "refused"}
