"""What the site does around every request, under any WSGI server."""

from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase

from klondike_site import chores


class Handler(WSGIHandler):
    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        chores.start()  # Not on import, since a server may fork after that.
        response = super().get_response(request)
        if request.method == "HEAD":  # Django leaves this to the server, and gunicorn complains.
            if isinstance(response, StreamingHttpResponse):
                response.streaming_content = ()
            elif isinstance(response, HttpResponse):
                response.content = b""
        return response
