"""Browser tests drive the Chromium on PATH against a real server that shares the test database."""

import os
import shutil
from contextlib import contextmanager

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.chromium import ARGUMENTS
from tests.browser.playing import Seat
from tests.browser.tabs import Tab
from tests.servers import QUICK_PASSWORDS, sharing_the_test_database
from tools.server import Server

# Playwright's event loop makes Django think that the tests' own queries are asynchronous.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
expect.set_options(timeout=20_000)  # Only a failure waits this long, and machines can be busy.

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("BROWSER TESTS NOT RUN: there is no chromium on PATH")
    return {**browser_type_launch_args, "executable_path": chromium, "args": ARGUMENTS}


@pytest.fixture(scope="session")
def server(browser_type_launch_args, django_db_setup, tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("server")
    shared = {"KLONDIKE_SECRET_KEY": settings.SECRET_KEY, **sharing_the_test_database(data_dir)}
    with Server(data_dir, **shared, **QUICK_PASSWORDS) as running:
        yield running


@pytest.fixture(scope="session")
def base_url(server):
    """Pages open by path: `page.goto("/")`."""
    return server.url


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    """A worker would outlive its test in a shared tab. test_offline.py allows it."""
    viewport = {"width": 1366, "height": 768}
    return {**browser_context_args, "viewport": viewport, "service_workers": "block"}


@pytest.fixture(scope="session")
def tabs(browser, browser_context_args):
    screens = {"desktop": browser_context_args, "phone": browser_context_args | PHONE}
    return {screen: Tab(browser, args) for screen, args in screens.items()}


@pytest.fixture
def open_page(request, tabs, browser, browser_context_args, transactional_db):
    """The database is emptied after the pages have left the site."""

    def open_page(screen):
        if request.node.get_closest_marker("own_browser"):
            args = browser_context_args | (PHONE if screen == "phone" else {})
            request.addfinalizer((context := browser.new_context(**args)).close)
            return context.new_page()
        return tabs[screen].borrowed()

    return open_page


@contextmanager
def _watched(page):
    """Fails the test if a script throws or the content policy refuses anything."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error.stack),
        "console": lambda line: "Security Policy" in line.text and faults.append(line.text),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    yield
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert not faults


@pytest.fixture
def page(open_page):
    with open_page("desktop") as page, _watched(page):
        yield page


@pytest.fixture
def seat(page):
    return Seat(page)


@pytest.fixture
def phone(open_page):
    with open_page("phone") as page, _watched(page):
        yield Seat(page)
