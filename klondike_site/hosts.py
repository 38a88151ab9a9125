"""Which names the site answers to."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from klondike_site.errors import refusal

_CHECKS = ("/healthz", "/readyz")


class HostMiddleware:
    """A balancer asks for a node by its address. Scanners do too, and are not worth a log line."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path_info in _CHECKS:
            request.META["HTTP_HOST"] = "localhost"
        try:
            request.get_host()
        except DisallowedHost:
            return refusal(request, 400, "This site does not answer to that name.")
        return self.get_response(request)
