"""Error pages, which name the cause, keep what was typed and lead back to the game."""

import re

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, SecurityError

from ..game.storage import NewerFormat
from .hosting.bodies import MAX_BODY, too_large_message
from .hosting.proxies import ForeignForm
from .session.game_cookie import came_with_cookie

_MESSAGES = {
    404: ("No such page", "There is nothing at this address."),
    405: ("Not a page", "This address does not take that kind of request."),
    500: (
        "Something went wrong",
        "The server made a mistake. Open the game to see where it stands.",
    ),
}
_BAD_REQUEST = ("Bad request", "The server could not make sense of that request.")
_STALE_FORM = (
    "That form has expired",
    "It could not be matched to your browser, so nothing was changed. Open the page again.",
)
_FOREIGN_FORM = (
    "That form came from elsewhere",
    "It was sent from another address than this site's, so nothing was changed. If you did send "
    "it from here, the site's proxy is not passing on its host name.",
)
_NO_COOKIE = (
    "Cookies are needed",
    "Your browser sent no cookie, so nothing was changed. Your game lives in cookies: "
    "allow cookies for this site, then open the page again.",
)
#: The form fields that the player did not type, and that an error page therefore does not repeat.
_INTERNAL_FIELD = re.compile(
    "csrf_token|turn|action_id|do|at|drawn|from_lab|tool|view|selection|menu|first|paced|reading|.*_digest"
    "|seen.*|on|joined|apart|leave_out|confirm|review|reviewing|after-.*|choice-.*"
)


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, _error_page)
    app.register_error_handler(CSRFError, _refused_form)
    app.register_error_handler(SecurityError, lambda _: (render_template("wrong_host.html"), 400))
    app.register_error_handler(NewerFormat, lambda _: (render_template("newer_game.html"), 409))


def _error_page(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    title, message = (
        ("Too large", too_large_message()) if status == 413 else _MESSAGES.get(status, _BAD_REQUEST)
    )
    headers = [header for header in error.get_headers() if header[0] == "Allow"]
    return render_template("error.html", title=title, message=message, typed=[]), status, headers


def _refused_form(error: CSRFError) -> ResponseReturnValue:
    """Explain why a form was rejected, and show what was typed so that it can be copied."""
    title, message = _STALE_FORM if came_with_cookie() else _NO_COOKIE
    if isinstance(error, ForeignForm):
        title, message = _FOREIGN_FORM
    typed = [
        (name, text)
        for name, text in request.form.items()
        if text and not _INTERNAL_FIELD.fullmatch(name)
    ]
    if sum(len(text) for _, text in typed) > MAX_BODY // 2:
        typed = []
    return render_template("error.html", title=title, message=message, typed=typed), 400
