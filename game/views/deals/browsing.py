"""The list of collections, and one collection."""

from contextlib import suppress

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import find_player
from game.curation import catalogue, collections, dailies
from game.forms import DealsForm
from game.solver import SolverBusy
from game.views.deals.previews import previews_of

DEALS_A_PAGE = 24


@require_safe
@never_cache
def show_deals(request: HttpRequest) -> HttpResponse:
    with suppress(SolverBusy):  # The next visit will make them.
        collections.make_ladders()
    dailies.release_due()
    player = find_player(request)
    page = Paginator(catalogue.uncollected_deals(), DEALS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "collections": catalogue.listed_collections(player),
        "page": page,
        "cards": previews_of(page, player),
        "form": DealsForm(),
    }
    return render(request, "game/deals/deals.html", context)


@require_safe
@never_cache
def show_collection(request: HttpRequest, slug: str) -> HttpResponse:
    dailies.release_due()
    player = find_player(request)
    if not (collection := catalogue.listed_collections(player).filter(slug=slug).first()):
        raise Http404("There is no such collection.")
    page = Paginator(catalogue.deals_in(collection), DEALS_A_PAGE).get_page(request.GET.get("page"))
    cards = previews_of(page, player, collection.stock_rule)
    context = {"collection": collection, "page": page, "cards": cards}
    return render(request, "game/deals/collection.html", context)
