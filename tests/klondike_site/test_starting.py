import errno

import pytest
from django.core.exceptions import ImproperlyConfigured

from klondike_site import cli, environment, startup


def failing(error):
    def fail(*arguments, **options):
        raise error

    return fail


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "No space left on device"),
        (OSError(errno.EROFS, "Read-only file system", "/data/migrate.lock"), "/data/migrate.lock"),
        (KeyboardInterrupt(), "130"),
    ],
)
def test_a_command_that_is_cut_short_ends_with_no_traceback(monkeypatch, error, told):
    monkeypatch.setattr(cli, "execute_from_command_line", failing(error))
    with pytest.raises(SystemExit, match=told):
        cli.main()


def test_static_files_are_collected_afresh_after_a_start_that_failed(
    monkeypatch, settings, tmp_path
):
    settings.DATA_DIR, cleared = tmp_path, []
    monkeypatch.setattr(startup, "ready_solver", lambda: None)
    monkeypatch.setattr(startup, "call_command", failing(OSError("full")))
    with pytest.raises(OSError, match="full"):
        startup.prepare_process()
    monkeypatch.setattr(startup, "call_command", lambda _, **asked: cleared.append(asked["clear"]))
    startup.prepare_process()
    startup.prepare_process()
    assert cleared == [True, False]


@pytest.mark.parametrize(
    "url",
    ["https://a.example/cards/", "https://a.example:port", "https://[::1", "https://a@b.example"],
)
def test_a_public_address_that_cannot_work_is_refused(monkeypatch, url):
    monkeypatch.setenv("KLONDIKE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="KLONDIKE_URL must"):
        environment.public_address()


def test_a_bad_database_address_is_refused_without_its_password(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://ada:hush@db:port/klondike")
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must") as refused:
        environment.database(tmp_path)
    assert "hush" not in str(refused.value)
