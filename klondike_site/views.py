"""Small replies that belong to the site and to no app."""

import time

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.models import RateCounter


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


@require_safe
@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    """Whether a move could be saved. A database that is full or read-only passes `healthz`."""
    RateCounter.objects.update_or_create(
        key="readyz", defaults={"count": 0, "expires_at": time.time()}
    )
    return HttpResponse("ok", content_type="text/plain")


@require_safe
@cache_control(max_age=3600)
def web_manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    manifest = {
        "name": "Klondike",
        "short_name": "Klondike",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#17603f",
        "theme_color": "#0b3323",
        "icons": icons,
    }
    return JsonResponse(manifest, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file, because a worker acts only for the addresses beneath its own."""
    return HttpResponse(render_to_string("service-worker.js"), content_type="text/javascript")
