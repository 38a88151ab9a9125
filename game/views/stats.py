"""The statistics page. It only reads, so a visitor with no player sees it empty."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.identity import find_player
from game.history import stats
from game.play import vegas
from game.views.stats_charts import vegas_chart, win_rate_chart

GAMES_A_PAGE = 20


@require_safe
@never_cache
def show_stats(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    figures, run = stats.statistics(player), stats.vegas_run_scores(player)
    games = stats.history(player).select_related("deal")
    history = Paginator(games.defer("plan", "stored_line", "stored_position"), GAMES_A_PAGE)
    context = {
        "overall": figures.overall,
        "modes": figures.modes,
        "win_rate_chart": win_rate_chart(figures),
        "vegas_total": sum(run),
        "vegas_chart": vegas_chart(run),
        "earlier_run": stats.last_of_an_earlier_run(player),
        "set_aside": stats.set_aside(player),
        "history": history.get_page(request.GET.get("page")),
    }
    return render(request, "game/stats/page.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def reset_vegas(request: HttpRequest) -> HttpResponse:
    """GET asks, and POST does it."""
    if not (player := find_player(request)):
        return redirect("stats")
    if request.method != "POST":
        total = vegas.running_total(player)
        return render(request, "game/stats/reset_vegas.html", {"total": total})
    vegas.reset_total(player=player)
    messages.success(request, "Your Cumulative Vegas total is reset.")
    return redirect("stats")
