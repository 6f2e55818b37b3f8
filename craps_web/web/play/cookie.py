"""The game in Flask's signed session cookie. Once a game exists, only a game action writes it."""

import json

from flask import Flask, Request, Response, current_app, g, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import generate_csrf
from itsdangerous import BadData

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

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        signer = self.get_signing_serializer(app)
        assert signer
        try:
            # Not by its age, which hosts' clocks disagree on. The browser lets it expire.
            return self.session_class(signer.loads(request.cookies[self.get_cookie_name(app)]))
        except (KeyError, BadData):
            return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if not session.modified or _must_leave_cookie(response):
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


def _must_leave_cookie(response: Response) -> bool:
    # A POST from another site comes without the cookie. Setting one would wipe the game.
    if request.method == "POST" and not came_with_cookie():
        return True
    # An unreadable game is replaced only by a page, which says so.
    if g.get("game_was_lost") and (response.location or response.mimetype != "text/html"):
        return True
    return not g.get("game_is_saved") and _holds_newer_game()


def _holds_newer_game() -> bool:
    try:
        storage.decode(session.get("game"))
    except (storage.Newer, storage.Damaged) as error:
        return isinstance(error, storage.Newer)
    return False


def init_app(app: Flask) -> None:
    app.session_interface = GameCookie()
    app.before_request(_start_first_game)


def _start_first_game() -> None:
    """On whichever page comes first, so that no later one has a reason to write the cookie."""
    if request.blueprint and "game" not in session:
        load_game()


def came_with_cookie() -> bool:
    return current_app.config["SESSION_COOKIE_NAME"] in request.cookies


def keys() -> Keys:
    config = current_app.config
    return [config["SECRET_KEY"], *(config["SECRET_KEY_FALLBACKS"] or ())]


def load_game() -> Game:
    """The player's game, or a fresh one if none can be read. Raises storage.Newer."""
    try:
        return storage.decode(session.get("game")).with_live_dice(keys())
    except storage.Damaged:
        g.game_was_lost = "game" in session or (came_with_cookie() and not session)
        game = Game.start(Table(), keys())
        save_game(game)
        generate_csrf()
        return game


def glance_at_game() -> Game | None:
    """For a page that can do without the game, should it be a newer release's."""
    try:
        return load_game()
    except storage.Newer:
        return None


def save_game(game: Game) -> None:
    session.permanent = g.game_is_saved = True
    session["game"] = storage.encode(game)
