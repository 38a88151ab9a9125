"""For a test's real server where many sign in: the site's settings, with a quick password hash."""

from klondike_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
