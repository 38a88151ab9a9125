from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from selectolax.lexbor import LexborHTMLParser

from accounts.models import Player
from accounts.preferences import Preferences
from tests.accounts.visitors import sign_up
from tests.decks import seeded_deck
from tests.table import HTMX, published

CHOICES = {
    "theme": "dark",
    "felt": "wine",
    "back": "gold",
    "deck": "four",
    "cards": "large",
    "speed": "off",
    "stock_side": "right",
    "one_tap": "on",
}


def test_a_guests_settings_dress_every_page_and_leave_the_game_alone(table):
    game = table.open().game
    assert table.client.post("/settings/", CHOICES).url == "/"
    assert (table.open().game, table.board.status) == (game, "playing")
    for page in (table.board.html, table.client.get("/settings/").text):
        for shown in ('felt="wine"', 'stock-side="right"', 'one-tap="yes"', 'show-clock="no"'):
            assert f"data-{shown}" in page.partition("<head>")[0]


def test_the_tables_dialog_gets_the_form_alone_and_saves_without_a_reply(client, db):
    assert client.get("/settings/", headers=HTMX).text.strip().startswith("<form")
    assert not Player.objects.exists()
    assert client.post("/settings/", CHOICES, headers=HTMX).status_code == 204
    assert Player.objects.get().preferences.theme == "dark"


def test_a_bad_choice_is_refused_and_nothing_is_stored(table):
    table.open()
    response = table.client.post("/settings/", CHOICES | {"felt": "tartan"})
    assert response.status_code == 400
    assert "Select a valid choice" in response.text
    assert Player.objects.get().preferences.theme == "auto"


def test_a_stale_player_saves_its_one_setting_and_no_other(db):
    player = Player.objects.create()
    stale, staler = Player.objects.get(), Player.objects.get()
    player.choose(felt="wine", back="gold")
    stale.choose(warned=True)
    staler.choose(back="red")
    assert Player.objects.get().preferences == Preferences(felt="wine", warned=True)
    assert staler.preferences == Player.objects.get().preferences


def test_settings_saved_at_the_same_moment_are_all_kept(transactional_db):
    pk = Player.objects.create().pk
    chosen = {"felt": "wine", "back": "gold", "deck": "four", "sound": True, "warned": True}

    def save(name):
        try:
            Player(pk=pk).choose(**{name: chosen[name]})
        finally:
            connection.close()

    with ThreadPoolExecutor(len(chosen)) as threads:
        list(threads.map(save, chosen))
    assert Player.objects.get().chosen_preferences == chosen


def test_a_post_saves_only_the_settings_that_it_names(client, db):
    for posted in ({"felt": "wine"}, {"sound": "true"}, {"show_clock": "false"}):
        assert client.post("/settings/", posted, headers=HTMX).status_code == 204
    for refused in ({}, {"felt": ""}, {"warned": "true"}, {"felt": "tartan", "back": "gold"}):
        assert client.post("/settings/", refused, headers=HTMX).status_code == 400
    stored = {"felt": "wine", "sound": True, "show_clock": False}
    assert Player.objects.get().chosen_preferences == stored


def test_a_page_left_open_saves_only_what_was_changed_on_it(client, db):
    inputs = LexborHTMLParser(client.get("/settings/").text).css("[type=hidden], [checked]")
    form = {each.attributes["name"]: each.attributes.get("value", "on") for each in inputs}
    client.post("/settings/", {"felt": "wine", "sound": "true", "show_score": "false"})
    del form["show_clock"]
    assert client.post("/settings/", form | {"back": "gold"}).url == "/"
    assert Player.objects.get().preferences == Preferences(
        felt="wine", sound=True, show_score=False, back="gold", show_clock=False
    )


@pytest.mark.parametrize(
    "stored",
    [
        {"volume": 3, "felt": ["wine"], "theme": "sepia", "sound": "yes", "warned": 1},
        {"rule": "d9", "scoring": "golf", "kind": "study"},
        {"rule": {}, "scoring": None, "kind": 7},
        ["felt"],
    ],
)
def test_stored_settings_that_cannot_be_used_break_no_page(table, stored):
    deal = published(seeded_deck(1))
    table.client.post("/settings/", {"back": "gold"})
    Player.objects.update(chosen_preferences=stored)
    for path in ("/", "/settings/", "/stats/", "/daily/", "/leaderboard/", f"/deals/{deal.code}/"):
        assert 'data-felt="green"' in table.client.get(path, follow=True).text
    assert LexborHTMLParser(table.open().html).css_first("[name=rule][checked]")
    assert table.post("/games/").http_status == 200
    assert (table.game.rule, table.game.kind) == ("d1", "winnable")
    Player.objects.update(chosen_preferences=stored)
    assert sign_up(table.client).status_code == 302


def test_a_setting_of_another_version_is_kept(db):
    Player.objects.create(chosen_preferences={"volume": 3}).choose(felt="wine")
    assert Player.objects.get().chosen_preferences == {"volume": 3, "felt": "wine"}


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_saving_for_a_player_who_has_just_gone_is_refused_plainly(table, monkeypatch, is_signed_in):
    if is_signed_in:
        table.sign_in("ada")
    table.open()
    choose = Player.choose

    def too_late(player, **preferences):
        Player.objects.all().delete()
        choose(player, **preferences)

    monkeypatch.setattr(Player, "choose", too_late)
    response = table.client.post("/settings/", {"felt": "wine"}, headers=HTMX)
    assert (response.status_code, Player.objects.count()) == (404, 0)
