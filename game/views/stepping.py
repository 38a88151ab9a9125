"""One step of a line on the table, for pages that walk through a game or a solution."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.safestring import SafeString

from game import rules
from game.forms import cleaned
from game.rules import Move, Position, Scoring
from game.rules.view import players_view
from game.views.piles import piles_html
from game.words import tell_move


class StepForm(forms.Form):
    move = forms.IntegerField(min_value=0, required=False)


@dataclass(frozen=True, slots=True)
class ReplayStep:
    moves: int
    last: int
    is_playing: bool
    spoken: str
    score: int
    scoring: Scoring
    piles: SafeString


def asked_moves(data: QueryDict, last: int) -> int:
    return int(min(cleaned(StepForm(data))["move"] or 0, last))


def asked_step(
    request: HttpRequest,
    line: Sequence[Move],
    position_after: Callable[[int], Position],
    scoring: Scoring,
) -> tuple[ReplayStep, Position]:
    """The step that the query names, for a template, and its position, which is not."""
    moves = asked_moves(request.GET, len(line))
    position = position_after(moves)
    played = line[moves - 1] if moves else ""
    step = ReplayStep(
        moves=moves,
        last=len(line),
        is_playing="play" in request.GET and moves < len(line),
        spoken=tell_move(position_after(moves - 1), played, position) if moves else "The deal.",
        score=rules.score(position, scoring),
        scoring=scoring,
        piles=piles_html(players_view(position)),
    )
    return step, position


def step_response(request: HttpRequest, page: str, context: dict[str, Any]) -> HttpResponse:
    """The page, or for one of its own controls only the board."""
    is_step = request.headers.get("HX-Target") == "board"
    response = render(request, "game/review/_board.html" if is_step else page, context)
    patch_vary_headers(response, ["HX-Target"])
    add_never_cache_headers(response)
    return response
