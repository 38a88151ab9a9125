"""Which names a user may have, and which spellings are the same name."""

import re
import unicodedata

from django.core.exceptions import ValidationError

LONGEST_NAME = 40
_MOST_MARKS_ON_A_LETTER = 6  # Burmese and Tibetan come near it. More would overprint the next row.
_VIRAMA = 9  # Its combining class, in every script that has one.
_JOINERS = re.compile("[\u200c\u200d]")
# The letters and marks that draw nothing: Unicode's Default_Ignorable_Code_Point.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# Over the kinds that `_kind` gives. Marks sit on a letter, and a joiner goes only where it can
# change the writing: beside a virama, as in Sinhala, or between Arabic letters, as in Persian.
_WELL_FORMED = re.compile(
    rf"(?:s|[la](?:m|vj|jv|v){{0,{_MOST_MARKS_ON_A_LETTER}}}|am{{0,{_MOST_MARKS_ON_A_LETTER}}}j(?=a))+"
)


def fold_name(name: str) -> str:
    """The one form that all spellings of a name share. SQLite itself can fold only ASCII."""
    plain = unicodedata.normalize("NFKC", _JOINERS.sub("", name))
    return unicodedata.normalize("NFKC", plain.casefold())


def validate_name(name: str) -> None:
    stored = unicodedata.normalize("NFKC", name)
    if len(name) > LONGEST_NAME:  # The field says so itself.
        return
    if len(stored) > LONGEST_NAME or not _WELL_FORMED.fullmatch("".join(map(_kind, stored))):
        raise ValidationError("Use letters, digits and . _ - + @, with no spaces.", code="invalid")


def _kind(character: str) -> str:
    """Arabic letter, other letter, virama, other mark, joiner, sign or digit; else "?"."""
    if _INVISIBLE.match(character):
        return "?"
    if character.isalpha():
        return "a" if unicodedata.bidirectional(character) == "AL" else "l"
    if unicodedata.category(character) in ("Mn", "Mc"):
        return "v" if unicodedata.combining(character) == _VIRAMA else "m"
    if _JOINERS.match(character):
        return "j"
    return "s" if character.isalnum() or character in "._-+@" else "?"
