"""Answers a form that signs in or out, when it is sent twice, with the reply to the first.

A double click makes the browser drop the first reply, so the second request carries a session that
has ended. Or the browser takes that reply's cookies, and the form's CSRF token no longer fits them.
"""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac

from accounts import sessions
from accounts.models import Receipt

KEPT_FOR = timedelta(minutes=2)
LONGEST_WAIT = timedelta(seconds=25)  # After this, the first request is taken to have died.
_POLL_SECONDS = 0.05
_TOKEN_FIELD = "csrfmiddlewaretoken"
_FORMS = {
    "signup",
    "login",
    "logout",
    "password_change",
    "password_reset_confirm",
    "delete_account",
    "admin:login",
    "admin:logout",
    "admin:password_change",
    "admin:auth_user_password_change",
}


class RepeatedFormMiddleware:
    """It stands outside the middleware that sets cookies, and ahead of the CSRF check.

    Without a database it stands aside, so that the view says what is wrong.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if receipt := vars(request).get("_receipt"):
            with suppress(DatabaseFailure):
                _keep_reply(receipt, request, response)
        for cookie in vars(request).get("_earlier_cookies", ()):  # Last, so that none is replaced.
            response.cookies.pop(cookie.partition("=")[0], None)
            response.cookies.load(cookie)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        is_ours = request.resolver_match and request.resolver_match.view_name in _FORMS
        if is_ours and request.method == "POST" and settings.CSRF_COOKIE_NAME in request.COOKIES:
            with suppress(DatabaseFailure):
                return _earlier_reply(request)
        return None


def forget_old_receipts() -> None:
    Receipt.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR).delete()


def _earlier_reply(request: HttpRequest) -> HttpResponse | None:
    """Waits for it if need be. With none to give, this request becomes the first."""
    forget_old_receipts()
    browser, form = _browser(request.COOKIES), _form(request)
    while True:
        receipt, is_first = Receipt.objects.get_or_create(browser=browser, defaults={"form": form})
        if is_first:
            vars(request)["_receipt"] = receipt
            return None
        is_same = receipt.form in (form, _form_and_token(request))
        if is_same and receipt.location:
            vars(request)["_earlier_cookies"] = receipt.cookies
            response = HttpResponseRedirect(receipt.location)
            add_never_cache_headers(response)
            return response
        if is_same and timezone.now() - receipt.sent_at < LONGEST_WAIT:
            time.sleep(_POLL_SECONDS)
        else:  # One wrong guess destroys a receipt, so it is no way round a lock-out.
            Receipt.objects.filter(pk=browser, sent_at=receipt.sent_at).delete()


def _keep_reply(receipt: Receipt, request: HttpRequest, response: HttpResponse) -> None:
    own = Receipt.objects.filter(pk=receipt.browser, sent_at=receipt.sent_at)
    given = {name: cookie.value for name, cookie in response.cookies.items()}
    browser_after = _browser(request.COOKIES | given)
    if not isinstance(response, HttpResponseRedirect) or browser_after == receipt.browser:
        own.delete()
        return
    # Deletions are left out: a dead cookie opens nothing, and a new guest's may have replaced it.
    cookies = [cookie.OutputString() for cookie in response.cookies.values() if cookie.value]
    reply = {"location": response.url, "cookies": cookies, "sent_at": timezone.now()}
    own.update(**reply)
    # With the new cookies, only the old token tells a repeat from a fresh request.
    Receipt.objects.update_or_create(
        browser=browser_after, defaults={"form": _form_and_token(request), **reply}
    )


def _browser(cookies: Mapping[str, str]) -> str:
    return _digest([cookies.get(settings.CSRF_COOKIE_NAME, ""), sessions.key_in(cookies) or ""])


def _form(request: HttpRequest) -> str:
    fields = sorted(field for field in request.POST.lists() if field[0] != _TOKEN_FIELD)
    # The cookie salts the passwords among the fields.
    return _digest([request.get_full_path(), fields, request.COOKIES[settings.CSRF_COOKIE_NAME]])


def _form_and_token(request: HttpRequest) -> str:
    header = request.META.get(settings.CSRF_HEADER_NAME)
    return _digest([request.get_full_path(), sorted(request.POST.lists()), header])


def _digest(parts: object) -> str:
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()
