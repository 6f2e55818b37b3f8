"""The small cookies beside the game's, such as those that hold keys."""

from typing import cast

from flask import Flask, Response, current_app, request


def read_cookie(name: str) -> str:
    """Return the cookie's value, or the one that this request has given it. It may be empty."""
    sent = request.cookies.get(f"{current_app.config['SESSION_COOKIE_NAME']}_{name}", "")
    return _replaced().get(name, sent)


def replace_cookie(name: str, value: str) -> None:
    """Give the cookie a new value, which is sent with whatever response this request gets."""
    _replaced()[name] = value


def write_cookie(response: Response, name: str, value: str, path: str | None = None) -> None:
    """The cookie is as private as the game's, and lasts as long. An empty value deletes it."""
    config = current_app.config
    response.set_cookie(
        f"{config['SESSION_COOKIE_NAME']}_{name}",
        value,
        max_age=current_app.permanent_session_lifetime if value else 0,
        path=path or config["APPLICATION_ROOT"],
        secure=config["SESSION_COOKIE_SECURE"],
        httponly=True,
        samesite="Lax",
    )


def init_app(app: Flask) -> None:
    app.after_request(_write_replaced)


def _replaced() -> dict[str, str]:
    return cast(dict[str, str], request.environ.setdefault("craps.replaced_cookies", {}))


def _write_replaced(response: Response) -> Response:
    for name, value in _replaced().items():
        write_cookie(response, name, value)
    return response
