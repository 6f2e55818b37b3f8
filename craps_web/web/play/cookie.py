"""The game in Flask's signed session cookie. Once a game exists, only a game action writes it."""

import json

from flask import Flask, Response, current_app, request, session
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import generate_csrf

from ...engine.table import Table
from ...game import storage
from ...game.dice import Keys
from ...game.play import Game

#: Bytes. Past about 4,000 a browser keeps the old cookie, and the roll would vanish.
BUDGET = 3500


class _CompactJson:
    """A stored game is plain JSON already, and Flask's tagging of it is slow."""

    dumps = staticmethod(json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode)
    loads = staticmethod(json.loads)


class GameCookie(SecureCookieSessionInterface):
    serializer = _CompactJson()  # type: ignore[assignment]

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # A POST from another site comes without the cookie. Setting one would wipe the game.
        if not session.modified or (request.method == "POST" and not came_with_cookie()):
            return
        super().save_session(app, session, response)
        if len(response.headers.get("Set-Cookie", "")) <= BUDGET:
            return
        for game in storage.decode(session["game"]).abridged():
            del response.headers["Set-Cookie"]
            session["game"] = storage.encode(game)
            super().save_session(app, session, response)
            if len(response.headers["Set-Cookie"]) <= BUDGET:
                return


def came_with_cookie() -> bool:
    return current_app.config["SESSION_COOKIE_NAME"] in request.cookies


def keys() -> Keys:
    config = current_app.config
    return [config["SECRET_KEY"], *(config["SECRET_KEY_FALLBACKS"] or ())]


def load_game() -> Game:
    """The player's game, or a fresh one if the cookie holds none that can be read."""
    try:
        return storage.decode(session.get("game")).with_live_dice(keys())
    except ValueError:
        game = Game.start(Table(), keys())
        save_game(game)
        # Made now, so that no later page has a reason to write the cookie.
        generate_csrf()
        return game


def save_game(game: Game) -> None:
    session.permanent = True
    session["game"] = storage.encode(game)
