"""The game in Flask's signed session cookie. Once a game exists, only a change to it writes it."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any, Literal, cast

import msgspec
from flask import Flask, Request, Response, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import generate_csrf
from itsdangerous import BadData, URLSafeTimedSerializer
from werkzeug.http import dump_cookie

from ...engine.table import Table
from ...game import storage
from ...game.dice import Keys
from ...game.migrations import StoredData
from ...game.solo import Game

#: Bytes in each cookie. Past about 4,000 a browser keeps the old cookie, and the roll would vanish.
BUDGET = 3500
#: The session's keys for the link to the second cookie, and for the last action's fingerprint.
_MORE, _FINGERPRINT = "more", "press"


class _CompactJson:
    """A stored game is plain JSON already, and Flask's tagging of values would be slow."""

    loads = staticmethod(msgspec.json.decode)

    @staticmethod
    def dumps(data: object) -> str:
        return msgspec.json.encode(data).decode()


class GameSession(SecureCookieSession):
    """The session, with what this request has learned about the game in it."""

    #: What could not be read from the cookies. base.html tells the player.
    lost: Literal["game", "extras", "strategy", ""] = ""
    #: The game, once it has been decoded.
    decoded: Game | None = None
    has_written_game = False

    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__(data)
        #: The stored game that the request came with.
        self.received = data.get("game")


class GameCookie(SecureCookieSessionInterface):
    """One cookie, and a second one for the game's extras when they do not fit in the first."""

    serializer = _CompactJson()  # type: ignore[assignment]

    def open_session(self, app: Flask, request: Request) -> GameSession:
        name, signer = self.get_cookie_name(app), self.get_signing_serializer(app)
        assert signer
        data = _verified(signer, request.cookies.get(name, "")) or {}
        signature = data.pop(_MORE, None)
        if signature is None:
            return GameSession(data)
        second = request.cookies.get(f"{name}_{_MORE}", "")
        extras = _verified(signer, second) if _end_of_signature(second) == signature else None
        data["game"] |= extras or {}
        opened = GameSession(data)
        opened.lost = "" if extras else "extras"
        return opened

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if not session.modified or _must_keep_old_cookie(cast(GameSession, session), response):
            return
        response.headers.add("Vary", "Cookie")
        for headers in self._ways_to_store(app, session):
            if max(map(len, headers)) <= BUDGET:
                break
        for header in headers:
            response.headers.add("Set-Cookie", header)

    def _ways_to_store(self, app: Flask, session: SessionMixin) -> Iterator[list[str]]:
        """Yield ever smaller ways to store the session, each as its Set-Cookie headers."""
        name, signer = self.get_cookie_name(app), self.get_signing_serializer(app)
        assert signer
        second_name = f"{name}_{_MORE}"
        header = partial(
            dump_cookie,
            expires=self.get_expiration_time(app, session),
            path=self.get_cookie_path(app),
            domain=self.get_cookie_domain(app),
            secure=self.get_cookie_secure(app),
            httponly=self.get_cookie_httponly(app),
            samesite=self.get_cookie_samesite(app),
            max_size=0,
        )
        in_one_cookie = [header(name, signer.dumps(dict(session.items())))]
        if second_name in request.cookies:
            in_one_cookie.append(header(second_name, "", expires=0))
        yield in_one_cookie

        smaller = map(storage.encode, storage.smaller_copies(storage.decode(session["game"])))
        for game in chain([session["game"]], smaller):
            extras = signer.dumps({key: game[key] for key in game if key in storage.OPTIONAL_KEYS})
            rest = {key: game[key] for key in game if key not in storage.OPTIONAL_KEYS}
            first = signer.dumps({**session, "game": rest, _MORE: _end_of_signature(extras)})
            yield [header(name, first), header(second_name, extras)]


def _verified(signer: URLSafeTimedSerializer, cookie: str) -> Any:
    """Return what the cookie holds, or None if its signature is wrong."""
    try:
        # Its age is not checked, as servers' clocks may disagree. The browser lets it expire.
        return signer.loads(cookie)
    except BadData:
        return None


def _end_of_signature(cookie: str) -> str:
    """Return the end of the second cookie, which the first one stores to recognize its partner."""
    return cookie[-12:]


def _must_keep_old_cookie(opened: GameSession, response: Response) -> bool:
    # A POST from another site comes without the cookie. Setting one would wipe the game.
    if request.method == "POST" and not came_with_cookie():
        return True
    # An unreadable game is replaced only by a page, which can tell the player so.
    if opened.lost == "game" and (response.location or response.mimetype != "text/html"):
        return True
    return not opened.has_written_game and _is_from_newer_release(opened.received)


def _is_from_newer_release(stored: object) -> bool:
    try:
        storage.decode(stored)
    except (storage.NewerFormat, storage.DamagedGame) as error:
        return isinstance(error, storage.NewerFormat)
    return False


def init_app(app: Flask) -> None:
    app.session_interface = GameCookie()
    app.before_request(_start_first_game)


def _start_first_game() -> None:
    """Start a game on a visitor's first page, so that no later page needs to write the cookie."""
    if request.blueprint and "game" not in session:
        load_game()


def came_with_cookie() -> bool:
    return current_app.config["SESSION_COOKIE_NAME"] in request.cookies


def dice_keys() -> Keys:
    """Return the secrets from which a game's dice are derived, the current one first."""
    config = current_app.config
    return [config["SECRET_KEY"], *(config["SECRET_KEY_FALLBACKS"] or ())]


def load_game() -> Game:
    """Return the player's game, or a new one if none can be read.

    Raises storage.NewerFormat if a later release wrote the cookie.
    """
    opened = cast(GameSession, session)
    try:
        game = opened.decoded = opened.decoded or storage.decode(opened.get("game"))
    except storage.DamagedGame:
        if "game" in opened or (came_with_cookie() and not opened):
            opened.lost = "game"
        game = _start_new_game()
        generate_csrf()
    if "strategy" in opened["game"] and not game.seat.active_strategy:
        opened.lost = opened.lost or "strategy"
    return game.with_usable_dice(dice_keys())


def game_if_readable() -> Game | None:
    """Return the game, or None if a later release wrote it. Use it where a page needs no game."""
    try:
        return load_game()
    except storage.NewerFormat:
        return None


def give_up_newer_game() -> None:
    """Replace a later release's game with a new one. A game that can be read is left alone."""
    if game_if_readable() is None:
        _start_new_game()


def last_fingerprint() -> str:
    """Return the fingerprint of the last action that changed the game."""
    return str(session.get(_FINGERPRINT, ""))


def write_game(stored: StoredData, fingerprint: str = "") -> None:
    """Put the game in the session. Views do so only through `own_game.CookieStore`."""
    opened = cast(GameSession, session)
    opened.permanent = opened.has_written_game = True
    opened["game"], opened[_FINGERPRINT] = stored, fingerprint
    opened.decoded = None


def _start_new_game() -> Game:
    game = Game.start(Table(), dice_keys())
    write_game(storage.encode(game))
    return game
