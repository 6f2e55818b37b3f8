"""Error pages, which name the cause, keep what was typed and lead back to the game."""

from flask import Flask, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, SecurityError

from .hosting.limits import TooLarge
from .play.cookie import came_with_cookie
from .rendering import render_bare

_WORDS = {
    404: ("No such page", "There is nothing at this address."),
    405: ("Not a page", "This address does not take that kind of request."),
    413: ("Too large", str(TooLarge())),
    500: ("Something broke", "The server made a mistake. Your game is as it was before."),
}
_BAD_REQUEST = ("Bad request", "The server could not make sense of that request.")
_WRONG_HOST = ("Unknown address", "This server does not answer under that host name.")
_STALE_FORM = (
    "That form has expired",
    "It could not be matched to your browser, so nothing was changed. Open the page again.",
)
_NO_COOKIE = (
    "Cookies are needed",
    "Your browser sent no cookie, so nothing was changed. Your game lives in one cookie: "
    "allow cookies for this site, then open the page again.",
)
_NOT_TYPED = ("csrf_token", "turn", "do", "at", "drawn", "tool", "reading")


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, _error_page)


def _error_page(error: HTTPException) -> ResponseReturnValue:
    status, typed = error.code or 500, []
    title, message = _WORDS.get(status, _BAD_REQUEST)
    if isinstance(error, SecurityError):
        title, message = _WRONG_HOST
    elif isinstance(error, CSRFError):
        title, message = _STALE_FORM if came_with_cookie() else _NO_COOKIE
        fields = request.form.items(multi=True)
        typed = [(name, text) for name, text in fields if text and name not in _NOT_TYPED]
    headers = [header for header in error.get_headers() if header[0] == "Allow"]
    return render_bare("error.html", title=title, message=message, typed=typed), status, headers
