"""Mails reset links so that neither the answer nor its timing tells who has an account."""

import logging
import re
import smtplib
import time
from threading import Thread

from django.conf import settings
from django.core import mail
from django.core.mail.message import sanitize_address

logger = logging.getLogger(__name__)

HEAD_START_SECONDS = 0.3


def server_takes_mail_for(address: str) -> bool:
    """Goes through all of a delivery but the message, so it can be asked of any address."""
    try:
        with mail.get_connection() as backend:
            if smtp := getattr(backend, "connection", None):  # Only SMTP has a server to ask.
                smtp.ehlo_or_helo_if_needed()
                _expect_yes(*smtp.mail(sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")))
                _expect_yes(*smtp.rcpt(sanitize_address(address, "utf-8")))
    except (OSError, ValueError) as error:
        _log(error)
        return False
    return True


def send_unobserved(messages: list[mail.EmailMessage]) -> None:
    """Takes the same time for no message as for one, however slow the server is."""
    Thread(target=_send, args=[messages], name="mail").start()
    time.sleep(HEAD_START_SECONDS)


def _send(messages: list[mail.EmailMessage]) -> None:
    for message in messages:
        try:
            message.send()
        except (OSError, ValueError) as error:
            _log(error)


def _expect_yes(code: int, words: bytes) -> None:
    if code // 100 != 2:
        raise smtplib.SMTPResponseException(code, words)


def _log(error: Exception) -> None:
    words = re.sub(r"\S*/\S*/\S*", "[link]", str(error))  # A spam filter may quote the link.
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    logger.error("No reset mail went through %s: %s: %s", server, type(error).__name__, words)
