"""A browser that also visits another copy of the site, on another port of the same host."""

import pytest
from django.contrib.sessions.models import Session

from accounts import cookies
from accounts.models import User, new_guest_token
from tests.table import Table

PASSWORD = "a long way to Dawson"


@pytest.fixture
def table(db):
    table, theirs = Table(), {"guest": new_guest_token(), "sessionid": "s" * 32}
    table.client.cookies.load(theirs)
    yield table
    assert {name: table.client.cookies[name].value for name in theirs} == theirs


def test_reading_a_guide_leaves_the_other_copys_cookies(table):
    assert not {"guest", "sessionid"} & table.client.get("/learn/").cookies.keys()


def test_a_guest_plays_signs_up_and_signs_out_beside_them(table):
    game = table.deal().game
    table.play("draw")
    assert table.open().game == game
    fields = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    table.client.post("/accounts/signup/", fields)
    assert (table.open().game, table.game.player.user) == (game, User.objects.get())
    table.client.post("/accounts/logout/")
    assert table.client.get("/accounts/").status_code == 302
    assert table.deal().game != game


def test_a_guest_outlives_a_change_of_the_secret_key(table, monkeypatch):
    game = table.open().game
    monkeypatch.setattr(cookies, "site_mark", lambda: "01234567")
    assert table.open().game == game


def test_a_session_with_a_key_from_the_first_release_goes_on(db):
    client = Table().sign_in("ada").client
    Session.objects.update(session_key="r" * 32)
    client.cookies["sessionid"] = "r" * 32
    assert client.get("/accounts/").status_code == 200
    assert client.post("/accounts/logout/").cookies["sessionid"].value == ""
