"""The settings: a page, and the same form inside the table's dialog."""

from dataclasses import asdict

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from accounts.identity import ensure_player, find_player
from accounts.preferences import Preferences


def _one_of(label: str, **choices: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices.items(), widget=forms.RadioSelect)


class PreferencesForm(forms.Form):
    theme = _one_of("Theme", auto="Match my device", light="Light", dark="Dark")
    felt = _one_of("Felt", green="Green", blue="Blue", wine="Wine", slate="Slate")
    back = _one_of("Card back", red="Red", blue="Blue", forest="Forest", gold="Gold")
    deck = _one_of("Suit colours", two="Two", four="Four")
    cards = _one_of("Card faces", normal="Normal", large="Large")
    speed = _one_of("Animation", slow="Slow", normal="Normal", fast="Fast", off="Off")
    stock_side = _one_of("Stock", left="On the left", right="On the right")
    show_score = forms.BooleanField(label="Show the score", required=False)
    show_clock = forms.BooleanField(label="Show the clock", required=False)
    one_tap = forms.BooleanField(label="One tap plays a card", required=False)
    sound = forms.BooleanField(label="Quiet sound effects", required=False)
    shortcuts = forms.BooleanField(label="Single-key shortcuts", required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@vary_on_headers("HX-Request")
def edit_preferences(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    form = PreferencesForm(
        request.POST if request.method == "POST" else None,
        label_suffix="",
        initial=asdict(player.preferences if player else Preferences()),
    )
    is_htmx = "HX-Request" in request.headers
    if form.is_valid():
        ensure_player(request).choose(**form.cleaned_data)
        return HttpResponse(status=204) if is_htmx else redirect("/")
    status = 400 if form.is_bound else 200
    template = "accounts/_settings_form.html" if is_htmx else "accounts/settings.html"
    return render(request, template, {"form": form}, status=status)
