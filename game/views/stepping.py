"""A line on the table, for pages that walk through a game or a solution.

The page holds every step, so that going to another asks nothing of the server.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.safestring import SafeString

from game import rules
from game.forms import cleaned
from game.history.review import can_play_on
from game.rules import Move, Position, Scoring
from game.rules.view import players_view
from game.templatetags.figures import written_as
from game.views.piles import each_pile_html
from game.words import tell_move

Piles = Callable[[Position], list[str]]


class StepForm(forms.Form):
    move = forms.IntegerField(min_value=0, required=False)


@dataclass(frozen=True, slots=True)
class ReplayStep:
    moves: int
    last: int
    spoken: str
    score: int
    scoring: Scoring
    draw: int
    piles: SafeString
    whole_line: dict[str, Any]


def asked_moves(data: QueryDict, last: int) -> int:
    return int(min(cleaned(StepForm(data))["move"] or 0, last))


def piles_as_seen(position: Position) -> list[str]:
    return each_pile_html(players_view(position, is_playable=False))


def asked_step(
    request: HttpRequest,
    line: Sequence[Move],
    positions: Sequence[Position],
    scoring: Scoring,
    *,
    piles: Piles = piles_as_seen,
    opening: str = "The deal.",
) -> ReplayStep:
    """The step that the query names. The positions are the first and the one after each move."""
    moves = asked_moves(request.GET, len(line))
    position = positions[moves]
    spoken = [opening, *map(tell_move, positions, line, positions[1:])]
    return ReplayStep(
        moves=moves,
        last=len(line),
        spoken=spoken[moves],
        score=rules.score(position, scoring),
        scoring=scoring,
        draw=position.rule.draw,
        piles=SafeString("".join(piles(position))),
        whole_line=_whole_line(positions, spoken, scoring, piles),
    )


def step_response(request: HttpRequest, page: str, context: dict[str, Any]) -> HttpResponse:
    response = render(request, page, context)
    add_never_cache_headers(response)
    return response


def _whole_line(
    positions: Sequence[Position], spoken: Sequence[str], scoring: Scoring, piles: Piles
) -> dict[str, Any]:
    """What static/js/review/line.js reads. Steps share most of their piles, and a long line goes
    round in circles, so each text and each layout is made once and then named by its number.
    """
    texts: dict[str, int] = defaultdict(count().__next__)
    numbers: dict[object, int] = {}
    layouts: list[list[int]] = []
    steps = []
    for position, words in zip(positions, spoken, strict=True):
        cards = (position.columns, position.stock, position.waste, position.redeals_left)
        if (layout := numbers.setdefault(cards, len(layouts))) == len(layouts):
            layouts.append([texts[pile] for pile in piles(position)])
        score = rules.score(position, scoring)
        written = texts[written_as(score, scoring)]
        steps.append([layout, texts[words], score, written, can_play_on(position)])
    return {"texts": list(texts), "layouts": layouts, "steps": steps}
