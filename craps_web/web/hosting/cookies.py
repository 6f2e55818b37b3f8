"""The small cookies beside the game's, which hold keys."""

from flask import Response, current_app, request


def read_cookie(name: str) -> str:
    return request.cookies.get(f"{current_app.config['SESSION_COOKIE_NAME']}_{name}", "")


def write_cookie(response: Response, name: str, value: str, path: str | None = None) -> None:
    """It is as private as the game's, and lasts as long. An empty one is deleted."""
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
