"""How far each entrant has come, in counts alone.

Every entrant asks for this every second or so, so it is one statement of plain SQL that reads no
log. It is the same for all who have the link, so nobody is looked up either.
"""

import math
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

from django.db import connection
from django.utils import timezone

from game.models import Game
from game.rules import CARDS, Position
from leaderboard.matches.models import HIDDEN_NAME, Match
from leaderboard.matches.races import timeline
from leaderboard.matches.races.models import is_away

FACE_DOWN_AT_THE_DEAL = 21
LAST_MINUTES = 5

_PROGRESS = """
    SELECT m.opens_at, m.closes_at, race.host_seen_at, m.host_id, race.again_id,
        race.computers_timeline, entrant.id, entrant.player_id, entrant.nickname, account.username,
        hidden.player_id, game.status, game.is_paused, game.stored_position, game.ended_at
    FROM matches_match m
    JOIN races_race race ON race.match_id = m.id
    JOIN matches_entrant entrant ON entrant.match_id = m.id
    LEFT JOIN accounts_player player ON player.id = entrant.player_id
    LEFT JOIN accounts_user account ON account.id = player.user_id
    LEFT JOIN matches_hiddenname hidden ON hidden.player_id = player.id
    LEFT JOIN matches_attempt attempt ON attempt.entrant_id = entrant.id
    LEFT JOIN game_game game ON game.id = attempt.game_id
    WHERE m.code = %s AND player.deleted_at IS NULL
    ORDER BY entrant.id
"""


class Lane(NamedTuple):
    entrant_id: int
    name: str
    is_guest: bool
    state: str = "absent"  # Or playing, paused, won, finished, late.
    home: int = 0
    face_down: int = FACE_DOWN_AT_THE_DEAL
    won_in_ms: int = 0

    @property
    def is_done(self) -> bool:
        return self.state in ("won", "finished")


class Progress(NamedTuple):
    lanes: list[Lane]  # In the order of joining.
    closes_at: datetime
    is_closed: bool
    has_again: bool
    stage: str
    minutes_left: int  # 0 until the last few.

    @property
    def stamp(self) -> str:
        """It changes whenever anything that is shown does."""
        return _digest(self.lanes, self.stage, self.minutes_left)


def stage_of(
    match: Match, *, host_seen_at: datetime, again_id: int | None, done: Iterable[tuple[int, bool]]
) -> str:
    """It changes whenever the race's page needs more than new counts."""
    state = match.state
    is_hostless = not match.opens_at and is_away(host_seen_at)
    entrants = [] if state == Match.State.CLOSED else sorted(done)
    return _digest(str(state), bool(match.opens_at), match.host_id, is_hostless, again_id, entrants)


def progress_of(code: str) -> Progress | None:
    with connection.cursor() as cursor:
        cursor.execute(_PROGRESS, [code])
        rows = cursor.fetchall()
    if not rows:
        return None
    opens_at, closes_at, host_seen_at, host_id, again_id, computers_timeline = rows[0][:6]
    match = Match(
        code=code,
        host_id=host_id,
        opens_at=opens_at and _aware(opens_at),
        closes_at=_aware(closes_at),
    )
    lanes = [_lane(match, computers_timeline, *row[6:]) for row in rows]
    done = [(lane.entrant_id, lane.is_done) for lane in lanes]
    stage = stage_of(match, host_seen_at=_aware(host_seen_at), again_id=again_id, done=done)
    left = math.ceil((match.closes_at - timezone.now()) / timedelta(minutes=1))
    minutes_left = left if opens_at and 0 < left <= LAST_MINUTES else 0
    return Progress(lanes, match.closes_at, left <= 0, again_id is not None, stage, minutes_left)


def _lane(match: Match, computers_timeline: str, entrant_id: int, *row: Any) -> Lane:
    player_id, nickname, username, hidden, status, is_paused, position, ended_at = row
    who = (
        entrant_id,
        HIDDEN_NAME if hidden else username or nickname,
        bool(player_id and not username),
    )
    if not match.opens_at or (player_id and not status):
        return Lane(*who)
    if not player_id:
        run = timeline.so_far(
            computers_timeline, opens_at=match.opens_at, closes_at=match.closes_at
        )
        at_ms, home, face_down, _ = run.moments[-1]
        if home == len(CARDS):
            return Lane(*who, "won", home, face_down, at_ms)
        return Lane(*who, "finished" if run.has_finished else "playing", home, face_down)
    until = _aware(ended_at) if ended_at else timezone.now()
    if until >= match.closes_at:  # Its counts are no longer the race's.
        return Lane(*who, "late")
    if status == Game.Status.WON:
        return Lane(*who, "won", len(CARDS), 0, (until - match.opens_at) // timeline.MILLISECOND)
    state = "finished" if ended_at else "paused" if is_paused else "playing"
    return Lane(*who, state, *_counts(position))


@lru_cache(maxsize=1024)  # Every rival asks about the same position.
def _counts(stored_position: str) -> tuple[int, int]:
    position = Position.from_text(stored_position)
    return position.cards_home, timeline.face_down(position)


def _aware(at: datetime) -> datetime:
    """SQLite gives no zone."""
    return at if at.tzinfo else at.replace(tzinfo=UTC)


def _digest(*parts: object) -> str:
    return f"{crc32(ascii(parts).encode()):x}"
