"""Reset mail against a real SMTP server on loopback, which insists on STARTTLS and a password."""

import asyncio
import email
import email.policy
import re
import socket
import ssl
import threading
from queue import Queue

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from tests.accounts.visitors import PASSWORD, sign_in, signed_in_as

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")

KNOWN, UNKNOWN = "ada@example.org", "nobody@example.org"
NEW = "queen of spades"
LINK = re.compile(r"http://testserver(\S+)")


class Mailbox:
    def __init__(self):
        self.received, self.is_quick = Queue(), threading.Event()
        self.is_quick.set()
        self.refuses = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.refuses == "recipient":
            return "550 Relaying denied"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        await asyncio.to_thread(self.is_quick.wait, 20)
        text = email.message_from_bytes(envelope.content, policy=email.policy.default).get_content()
        if self.refuses == "message":
            return f"554 Spam at {LINK.search(text)[0]}"
        self.received.put((envelope.rcpt_tos, text))
        return "250 OK"


class MailServer(Controller):
    """Hangs up on its clients when it stops. aiosmtpd leaves their sockets to the collector."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.sessions = []

    def factory(self):
        self.sessions.append(super().factory())
        return self.sessions[-1]

    def stop(self):
        async def hang_up():
            self.server.close()
            await asyncio.sleep(0.01)  # For one that has just been accepted.
            for session in self.sessions:
                for transport in filter(None, [session.transport, session._original_transport]):
                    transport.abort()
            await asyncio.sleep(0.01)

        asyncio.run_coroutine_threadsafe(hang_up(), self.loop).result()
        super().stop()


def wait_for_deliveries():
    for thread in threading.enumerate():
        if thread.name == "mail":
            thread.join()


def check_password(server, session, envelope, mechanism, given):
    return AuthResult(success=tuple(given) == (b"klondike", b"s3cret"), handled=False)


@pytest.fixture
def smtp(db, settings, monkeypatch, tmp_path):
    User.objects.create_user("ada", KNOWN, PASSWORD)
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = MailServer(
        Mailbox(),
        hostname="127.0.0.1",
        port=port,
        tls_context=tls,
        require_starttls=True,
        auth_required=True,
        authenticator=check_password,
    )
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = "127.0.0.1", port, 30
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "klondike", "s3cret"
    settings.EMAIL_USE_TLS = settings.MAIL_ENABLED = True
    settings.CONTACT = "help@example.org"
    server.start()
    yield server
    wait_for_deliveries()
    if not server.loop.is_closed():
        server.stop()


def ask(address):
    reply = Client().post("/accounts/reset/", {"email": address}, follow=True)
    assert 'href="mailto:help@example.org"' in reply.text
    return reply.status_code, reply.redirect_chain, LexborHTMLParser(reply.text).body.text()


def logged(caplog):
    wait_for_deliveries()
    return " ".join(line.getMessage() for line in caplog.records if line.name == "accounts.mail")


def test_the_mail_arrives_and_its_link_resets_the_password(smtp, mail_on, client):
    assert ask(KNOWN) == ask(UNKNOWN)
    recipients, text = smtp.handler.received.get_nowait()
    assert (recipients, smtp.handler.received.empty()) == ([KNOWN], True)
    client.post(client.get(LINK.search(text)[1]).url, {"new_password1": NEW, "new_password2": NEW})
    assert signed_in_as(client) == "ada"
    assert sign_in(Client(), password=NEW).status_code == 302


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("password", "SMTPAuthenticationError"),
        ("recipient", "Relaying denied"),
        ("certificate", "CERTIFICATE_VERIFY_FAILED"),
        ("down", "ConnectionRefusedError"),
    ],
)
def test_a_failure_is_told_alike_for_every_address_and_logged(
    smtp, settings, monkeypatch, caplog, fault, cause
):
    smtp.handler.refuses = fault
    if fault == "password":
        settings.EMAIL_HOST_PASSWORD = "mistyped"
    elif fault == "certificate":
        monkeypatch.delenv("SSL_CERT_FILE")
    elif fault == "down":
        smtp.stop()
    answer = ask(KNOWN)
    assert answer == ask(UNKNOWN)
    assert "No link was sent" in answer[-1]
    assert logged(caplog).count(cause) == 2
    assert settings.EMAIL_HOST_PASSWORD not in logged(caplog)


def test_a_refused_message_is_logged_without_its_link(smtp, mail_on, caplog):
    smtp.handler.refuses = "message"
    answer = ask(KNOWN)
    assert answer == ask(UNKNOWN)
    assert "on its way" not in answer[-1]
    assert "Spam at [link]" in logged(caplog)
    assert "/accounts/reset/" not in logged(caplog)


def test_the_page_does_not_wait_for_a_slow_delivery(smtp):
    smtp.handler.is_quick.clear()
    ask(KNOWN)
    assert smtp.handler.received.empty()
    smtp.handler.is_quick.set()
    assert smtp.handler.received.get(timeout=20)[0] == [KNOWN]
