from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def own_origin_only(view: View) -> View:
    """Oscar asks a CDN for jQuery. When the browser refuses, it falls back on its own copy."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response["Content-Security-Policy"] = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"
        return response

    return respond
