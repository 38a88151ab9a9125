"""The "Play this deal" box."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.identity import find_player
from accounts.rate_limits import client_address
from game.curation import catalogue, dailies, storing
from game.forms import DealsForm
from game.views.deals.previews import NEW_DEALS, previews_of

TEMPLATE = "game/deals/paste.html"


@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, TEMPLATE, {"form": DealsForm()})
    NEW_DEALS.spend(client_address(request))
    code = request.POST.get("text", "").strip().lower()
    if code.isalnum() and catalogue.deal_with_a_page(find_player(request), code):
        return HttpResponseRedirect(reverse("deal", args=[code]), status=303)
    form = DealsForm(request.POST, request.FILES)
    if not form.is_valid():
        return render(request, TEMPLATE, {"form": form}, status=400)
    dailies.release_due()
    deals = storing.store_shared(read=form.cleaned_data["deals"])
    cards = previews_of(dict.fromkeys(deals), find_player(request))
    if len(cards) == 1:
        return HttpResponseRedirect(cards[0].url, status=303)
    return render(request, TEMPLATE, {"cards": cards})
