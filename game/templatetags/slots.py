"""Places in the game's pages that a higher app fills, since the game may not name its templates."""

from django import template
from django.template.base import Template
from django.utils.safestring import SafeString

register = template.Library()

_NAMES = (
    "beside",
    "challenge",
    "deal",
    "history",
    "history-without-games",
    "news",
    "replay",
    "result-lead",
    "result-link",
    "result-next",
    "watchers",
)
_FILLINGS: dict[str, list[str]] = {name: [] for name in _NAMES}


def fill(name: str, template_name: str) -> None:
    """Show a template in a slot, after any already there. Call it from `AppConfig.ready`."""
    if template_name not in _FILLINGS[name]:  # Django may call `ready` more than once.
        _FILLINGS[name].append(template_name)


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    assert isinstance(context.template, Template)
    fillings = map(context.template.engine.get_template, _FILLINGS[name])
    with context.push():
        return SafeString("".join(filling.render(context) for filling in fillings))
