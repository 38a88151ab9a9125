import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from accounts.models import User
from tests.accounts.visitors import PASSWORD, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db

NEW = "queen of spades"
NEW_TWICE = {"new_password1": NEW, "new_password2": NEW}


@pytest.fixture
def ada():
    client = Client()
    sign_up(client, email="ada@example.org")
    return client


@pytest.fixture
def locked_out(ada, rate_limits_on, settings):
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        sign_in(Client(), ("ada", "ADA", " Ada ")[attempt % 3], "wrong")


def test_changing_the_password_signs_out_the_other_devices(ada, client):
    sign_in(client)
    ada.post("/accounts/password/", {"old_password": PASSWORD, **NEW_TWICE})
    assert (signed_in_as(ada), signed_in_as(client)) == ("ada", None)
    assert sign_in(client, password=NEW).status_code == 302


def test_the_password_changes_only_with_the_old_one(ada):
    ada.post("/accounts/password/", {"old_password": "wrong", **NEW_TWICE})
    assert User.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize(
    ("email", "password", "stored"),
    [
        ("new@example.org", PASSWORD, "new@example.org"),
        ("", PASSWORD, ""),
        ("new@example.org", "wrong", "ada@example.org"),
        ("not an address", PASSWORD, "ada@example.org"),
    ],
)
def test_the_email_changes_only_with_the_password(ada, email, password, stored):
    ada.post("/accounts/email/", {"email": email, "password": password})
    assert User.objects.get().email == stored


def test_a_mailed_link_sets_a_password_once_and_lifts_a_lock_out(
    locked_out, client, mail_on, mailoutbox
):
    client.post("/accounts/reset/", {"email": "ADA@example.org"})
    (mail,) = mailoutbox
    link = re.search(r"http://testserver(\S+)", mail.body)[1]
    client.post(client.get(link).url, NEW_TWICE)
    assert signed_in_as(client) == "ada"
    assert sign_in(Client(), password=NEW).status_code == 302
    assert "no longer works" in Client().get(link, follow=True).text


def test_an_unknown_address_gets_the_same_reply_and_no_mail(client, mail_on, mailoutbox):
    reply = client.post("/accounts/reset/", {"email": "nobody@example.org"}, follow=True)
    assert "Check your e-mail" in reply.text
    assert not mailoutbox


def test_with_no_mail_server_the_reset_page_says_whom_to_ask(ada, client, settings, mailoutbox):
    settings.CONTACT = "help@example.org"
    reply = client.post("/accounts/reset/", {"email": "ada@example.org"})
    assert 'href="mailto:help@example.org"' in reply.text
    assert 'name="email"' not in reply.text
    assert not mailoutbox


def test_wrong_passwords_in_any_case_lock_that_name_at_that_address_only(locked_out):
    sign_up(Client(), "bob")
    assert sign_in(Client()).status_code == 429
    assert sign_in(Client(), "bob").status_code == 302
    assert sign_in(Client(), REMOTE_ADDR="192.0.2.7").status_code == 302


def test_a_very_long_name_is_just_a_wrong_one(client, rate_limits_on):
    assert sign_in(client, "a" * 5000).context["form"].errors


def test_an_admin_sets_a_password_which_lifts_a_lock_out(locked_out, client):
    user = User.objects.get()
    client.force_login(User.objects.create_superuser("root"), "accounts.backends.PlayerBackend")
    client.post(f"/admin/accounts/user/{user.pk}/password/", {"password1": NEW, "password2": NEW})
    assert sign_in(Client(), password=NEW).status_code == 302


@pytest.mark.parametrize("page", ["/accounts/login/", "/admin/login/"])
@pytest.mark.parametrize("password", [PASSWORD, "wrong"])
def test_a_try_during_a_lock_out_is_told_what_is_left_and_adds_nothing(locked_out, page, password):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=12))
    reply = Client().post(page, {"username": "Ada", "password": password})
    assert (reply.status_code, "Try again in 3 minutes" in reply.text) == (429, True)
    assert 'href="/accounts/reset/"' in reply.text
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=3))
    assert sign_in(Client()).status_code == 302


def test_a_lock_out_from_two_browsers_ends_when_the_older_count_lapses(ada, rate_limits_on):
    for browser in ("old", "new"):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=10))
        for _ in range(5):
            reply = sign_in(Client(), password="wrong", headers={"User-Agent": browser})
    assert "Try again in 5 minutes" in reply.text
