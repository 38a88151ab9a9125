import pytest
from django.core.management import CommandError

from game.curation import batches
from game.management import arguments
from game.models import Deal
from tests.decks import seeded_deck
from tests.game.curation.sites import DEALS, days_later, draft, import_text, run, scheduled, texts

pytestmark = pytest.mark.django_db
DECKS = [" ".join(seeded_deck(seed)) for seed in range(3)]


def test_import_publishes_in_order_and_a_known_deck_keeps_its_code(tmp_path):
    known = draft(title="Mine")
    decks = [DECKS[0], known.deck, DECKS[1], DECKS[0]]
    printed = import_text(tmp_path, "\n".join(decks))
    assert [row["deck"] for row in printed] == decks
    assert printed[1] == {"code": known.code, "deck": known.deck}
    assert printed[0] == printed[3]
    assert import_text(tmp_path, "\n".join(decks)) == printed
    assert list(Deal.objects.values_list("visibility", flat=True)) == ["published"] * 3
    assert Deal.objects.get(pk=known.pk).title == "Mine"


def test_a_wrong_line_stores_nothing(tmp_path):
    with pytest.raises(CommandError, match="line 3: two 7H, no 8H"):
        import_text(tmp_path, "\n".join([*DECKS[:2], DECKS[2].replace("8H", "7H")]))
    assert not Deal.objects.exists()


def test_a_file_past_the_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(arguments, "LARGEST_FILE_MB", 1)
    with pytest.raises(CommandError, match="larger than the limit of 1 MB"):
        import_text(tmp_path, DECKS[0] + "\n" * 10**6)


def test_thousands_of_decks_take_a_few_queries_a_step(tmp_path, django_assert_max_num_queries):
    with django_assert_max_num_queries(20 * 2000 // batches.DEALS_A_STEP):
        printed = import_text(tmp_path, "".join(f"pysol:{n}\n" for n in range(1, 2001)))
    assert len({row["code"] for row in printed}) == Deal.objects.count() == 2000


def test_import_refuses_a_deck_that_is_being_played_in_secret_until_the_game_ends(table, tmp_path):
    table.deal()
    secret = table.game.deal
    with pytest.raises(CommandError, match="line 2: this deck is in a game in progress"):
        import_text(tmp_path, f"{DECKS[0]}\n{secret.deck}")
    assert Deal.objects.get().visibility == "secret"
    table.act("giveup")
    assert import_text(tmp_path, secret.deck)[0]["code"] == secret.code


def test_a_future_daily_is_neither_imported_nor_exported_until_its_day(tmp_path):
    deal = scheduled(+1)
    with pytest.raises(CommandError, match="line 1: this deck is a future daily deal"):
        import_text(tmp_path, deal.deck)
    assert run("export_deals") == ""
    with days_later(1):
        assert deal.deck in run("export_deals")


def test_an_export_reads_back_whole_with_titles_and_notes(client, tmp_path):
    import_text(tmp_path, "\n".join(DECKS))
    Deal.objects.filter(deck=DECKS[1]).update(title='# "Ünï" ♥', note="Two\n# lines")
    draft(1), draft(2, visibility="retired"), client.get("/deals/"), client.get("/daily/")
    published = Deal.objects.filter(visibility="published").order_by("pk")
    before, exported = list(published.values("deck", "title", "note")), run("export_deals")
    assert [deal["deck"] for deal in before] == DECKS

    published.delete()
    import_text(tmp_path, exported)
    assert list(published.values("deck", "title", "note")) == before


def test_a_title_keeps_its_joiners_and_selectors_all_the_way_round(curator, tmp_path):
    title = "👩\u200d💻 ♥\ufe0f می\u200cروم ①"
    [first] = import_text(tmp_path, f'{{"deck": "{DECKS[0]}", "title": "{title}"}}')
    curator.post(f"{DEALS}add/", {"text": f"Title,Deck\n{title},{DECKS[1]}"})
    second = Deal.objects.get(visibility="draft", title=title)
    fields = {"title": title, "note": title, "visibility": "published", "deck": second.deck}
    curator.post(f"{DEALS}{second.pk}/change/", fields)
    assert texts(curator.get(DEALS), ".field-name") == [title] * 2
    assert texts(curator.get(f"/deals/{first['code']}/"), "h1") == [title]
    exported = run("export_deals")
    Deal.objects.all().delete()
    import_text(tmp_path, exported)
    assert list(Deal.objects.order_by("pk").values_list("title", "note")) == [
        (title, ""),
        (title, title),
    ]
