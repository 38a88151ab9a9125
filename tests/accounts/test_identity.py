from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.backends import PlayerBackend
from accounts.models import Player, User


def test_a_user_comes_with_their_player_in_one_query(db, django_assert_num_queries):
    user = User.objects.create(username="ada")
    assert not hasattr(PlayerBackend().get_user(user.pk), "player")
    player = Player.objects.create(user=user, chosen_preferences={"felt": "blue"})
    with django_assert_num_queries(1):
        found = PlayerBackend().get_user(user.pk)
        assert (found, found.date_joined) == (user, user.date_joined)
        assert (found.player, found.player.user) == (player, user)
        assert found.player.preferences.felt == "blue"


def test_an_unknown_or_inactive_user_is_not_found(db):
    user = User.objects.create(username="ada", is_active=False)
    assert PlayerBackend().get_user(user.pk) is PlayerBackend().get_user(user.pk + 1) is None


def test_an_expired_or_made_up_session_signs_no_one_in(table):
    client = table.sign_in("ada").client
    assert client.get("/accounts/").status_code == 200
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert client.get("/accounts/").status_code == 302
    client.cookies["sessionid"] = "a made-up\0key"
    assert client.get("/accounts/").status_code == 302
