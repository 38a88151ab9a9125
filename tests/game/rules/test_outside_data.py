from game.rules import STOCK_RULES, Scoring, deal, legal_moves, make_deck, play, replay, score
from tests.outside_data import needs_outside_data, read_cases

pytestmark = needs_outside_data


def cases_with_their_deals(name):
    decks = {case["id"]: make_deck(case["deck"].split()) for case in read_cases("deals.jsonl")}
    cases = [
        (case, deal(decks[case["id"]], STOCK_RULES[case["rule"]])) for case in read_cases(name)
    ]
    assert cases
    return cases


def test_every_solution_replays_to_a_win_with_its_score():
    for case, start in cases_with_their_deals("solutions.jsonl"):
        end = replay(start, case["moves"].split())
        assert end.is_won
        assert score(end, Scoring.STANDARD) == case["standard"]
        assert score(end, Scoring.VEGAS) == 208


def test_every_walk_has_the_same_legal_moves_and_scores():
    for case, position in cases_with_their_deals("walks.jsonl"):
        for legal, move, standard, vegas in case["steps"]:
            assert sorted(legal_moves(position)) == legal.split()
            position = play(position, move)
            assert score(position, Scoring.STANDARD) == standard
            assert score(position, Scoring.VEGAS) == vegas
