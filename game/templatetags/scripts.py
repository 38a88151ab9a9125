"""Loads a page's script."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_IMPORT = re.compile(r'^(?:import\b.*|\} from) "(\.\S+\.js)";$', re.MULTILINE)


@register.simple_tag
def page_script(entry: str) -> SafeString:
    """The module, and a preload of all that it needs, which else would load import by import."""
    addresses = ([static(module)] for module in sorted(modules_under(entry)))
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">\n', addresses)
    return format_html('{}<script type="module" src="{}"></script>', preloads, static(entry))


@cache
def modules_under(module: str) -> frozenset[str]:
    """Every static file that a module imports, however indirectly."""
    source = finders.find(module)
    if source is None:
        raise FileNotFoundError(f"There is no static file {module}.")
    imported = {
        posixpath.normpath(posixpath.join(posixpath.dirname(module), name))
        for name in _IMPORT.findall(Path(source).read_text(encoding="utf-8"))
    }
    return frozenset(imported).union(*map(modules_under, imported))
