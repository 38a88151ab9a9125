"""Reads the operator's settings from the environment, and says which one is wrong."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

_SWITCHES = {"on": True, "1": True, "true": True, "off": False, "0": False, "false": False}


def switch(name: str, *, default: bool) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value and value not in _SWITCHES:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return _SWITCHES.get(value, default)


def whole_number(name: str) -> int:
    value = os.environ.get(name, "").strip() or "0"
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def address(name: str, *schemes: str) -> SplitResult | None:
    if not (value := os.environ.get(name, "").strip()):
        return None
    url = urlsplit(value)
    if url.scheme not in schemes or not url.hostname:
        raise ImproperlyConfigured(f"{name} must look like {schemes[0]}://example.org.")
    return url


def data_dir() -> Path:
    chosen = os.environ.get("KLONDIKE_DATA_DIR")
    path = Path(chosen).expanduser().resolve() if chosen else user_data_path("klondike")
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        (path / "static").mkdir(exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot use {path} as the data folder ({error.strerror}). Set KLONDIKE_DATA_DIR."
        ) from error
    return path


def secret_key(folder: Path) -> str:
    if given := os.environ.get("KLONDIKE_SECRET_KEY"):
        return given
    path = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):  # Two first starts must agree on one key.
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    if url := address("DATABASE_URL", "postgres", "postgresql"):
        config = dj_database_url.parse(url.geturl(), conn_max_age=None, conn_health_checks=True)
        return {**config, "OPTIONS": {"connect_timeout": 5, **config.get("OPTIONS", {})}}
    return {
        "ENGINE": "klondike_site.sqlite",
        "NAME": folder / "klondike.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that later writes fails at once when another holds the lock.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        },
    }
