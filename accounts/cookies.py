"""Browsers send a cookie to every port of its host, so another copy of the site may have set it.

A cookie that opens nothing here is therefore never changed or deleted. If it has taken the usual
name, this copy uses a name of its own.
"""

from functools import cache

from django.utils.crypto import salted_hmac


@cache
def site_mark() -> str:
    """The same on every node of a site, because it comes from the secret key."""
    return salted_hmac(__name__, "", algorithm="sha256").hexdigest()[:8]


def own_name(usual_name: str) -> str:
    return f"{usual_name}_{site_mark()}"
