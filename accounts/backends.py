import json
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.db import DEFAULT_DB_ALIAS
from django.http import HttpRequest

from accounts import rate_limits
from accounts.models import Player, User, fold_name

PLAYER_BACKEND = "accounts.backends.PlayerBackend"
# Every move runs this, so it is plain SQL.
_USER_WITH_PLAYER = """
    SELECT account.*, player.id AS its_player_id, player.chosen_preferences AS its_preferences
    FROM accounts_user account LEFT JOIN accounts_player player ON player.user_id = account.id
    WHERE account.id = %s
"""


class PlayerBackend(ModelBackend):
    def authenticate(self, request: HttpRequest | None, *args: Any, **given: Any) -> User | None:
        """Every sign-in form comes here, the admin's too, so the limit is spent here."""
        if request:
            rate_limits.SIGN_INS.spend(rate_limits.client_address(request))
        return super().authenticate(request, *args, **given)

    def get_user(self, user_id: Any) -> User | None:
        """Fetch the user's player along with it, which saves every move a query."""
        row: Any = next(iter(User.objects.raw(_USER_WITH_PLAYER, [user_id])), None)
        if row and row.its_player_id:
            row.player = Player.from_db(
                DEFAULT_DB_ALIAS,
                ["id", "user_id", "chosen_preferences"],
                [row.its_player_id, row.pk, json.loads(row.its_preferences)],
            )
        return row if row and self.user_can_authenticate(row) else None


def attempted_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Names match in any case, so wrong passwords must be counted in any case too."""
    name = (credentials or request.POST).get("username") or ""
    return fold_name(name.strip())[:255]  # The width of django-axes' column.
