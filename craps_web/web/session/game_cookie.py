"""The game in Flask's signed session cookie. Once a game exists, only a game action writes it."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any, cast

import msgspec
from flask import Flask, Request, Response, current_app, g, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import generate_csrf
from itsdangerous import BadData, URLSafeTimedSerializer
from werkzeug.http import dump_cookie

from ...engine.table import Table
from ...game import storage
from ...game.dice import Keys
from ...game.migrations import Stored
from ...game.solo import Game
from ...logbook.entry import Entry
from ...logbook.games import entry_of
from . import saved_game
from .pending_actions import PendingActions
from .timezone import player_today
from .written import Held, Written

#: Bytes in each cookie. Past about 4,000 a browser keeps the old cookie, and the roll would vanish.
BUDGET = 3500
_MORE = "more"


class _CompactJson:
    """A stored game is plain JSON already, and Flask's tagging of it is slow."""

    loads = staticmethod(json.loads)

    @staticmethod
    def dumps(data: object) -> str:
        return msgspec.json.encode(data).decode()


class _Session(SecureCookieSession):
    _decoded: tuple[Stored | None, Game | None] = None, None

    @property
    def game(self) -> Game | None:
        """What its present "game" decodes to, where that is known."""
        stored, game = self._decoded
        return game if stored is self.get("game") else None

    @game.setter
    def game(self, game: Game | None) -> None:
        self._decoded = self["game"], game


class GameCookie(SecureCookieSessionInterface):
    """One cookie, and a second for the game's extras when they do not fit in it."""

    serializer = _CompactJson()  # type: ignore[assignment]

    def __init__(self) -> None:
        self._written = Written()

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        name = self.get_cookie_name(app)
        cookie = request.cookies.get(name, "")
        # Tests read every cookie, so that each of them checks the stored form as well.
        if not app.testing and (held := self._written.find(cookie)):
            session = _Session(held.session)
            session.game = held.game
            return session
        signer = self.get_signing_serializer(app)
        assert signer
        data = _read(signer, cookie) or {}
        if (seal := data.pop(_MORE, None)) is not None:
            second = request.cookies.get(f"{name}_{_MORE}", "")
            extras = _read(signer, second) if _seal(second) == seal else None
            data["game"] |= extras or {}
            g.extras_were_lost = not extras
        return _Session(data)

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if not session.modified or _must_leave_cookie(response):
            return
        response.headers.add("Vary", "Cookie")
        for headers in self._ever_smaller(app, session):
            if max(map(len, headers)) <= BUDGET:
                break
        for header in headers:
            response.headers.add("Set-Cookie", header)

    def _ever_smaller(self, app: Flask, session: SessionMixin) -> Iterator[list[str]]:
        """Ways to store the session, each as its Set-Cookie headers."""
        name, signer = self.get_cookie_name(app), self.get_signing_serializer(app)
        assert signer
        cookies, second = request.cookies, f"{name}_{_MORE}"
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
        needless = [header(second, "", expires=0)] if second in cookies else []
        whole = signer.dumps(data := dict(session.items()))
        if len(whole) <= BUDGET and (known := cast(_Session, session).game):
            self._written.note(whole, Held(data, known), instead_of=cookies.get(name, ""))
        yield [header(name, whole), *needless]

        smaller = map(storage.encode, storage.abridged(storage.decode(session["game"])))
        for game in chain([session["game"]], smaller):
            extras = signer.dumps({key: game[key] for key in game if key in storage.EXTRAS})
            rest = {key: game[key] for key in game if key not in storage.EXTRAS}
            first = signer.dumps({**session, "game": rest, _MORE: _seal(extras)})
            yield [header(name, first), header(second, extras)]


def _read(signer: URLSafeTimedSerializer, value: str) -> Any:
    try:
        # Not by its age, which hosts' clocks disagree on. The browser lets it expire.
        return signer.loads(value)
    except BadData:
        return None


def _seal(value: str) -> str:
    """The end of its signature, by which the first cookie knows the second that it was set with."""
    return value[-12:]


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
    app.extensions["unconfirmed"] = PendingActions()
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
    opened = cast(_Session, session)
    try:
        opened.game = known = opened.game or storage.decode(session.get("game"))
        game = known.with_live_dice(keys())
        g.strategy_was_lost = "strategy" in session["game"] and not game.seat.following
    except storage.Damaged:
        g.game_was_lost = "game" in session or (came_with_cookie() and not session)
        game = Game.start(Table(), keys())
        save_game(game)
        generate_csrf()
    return game


def as_entry(game: Game) -> Entry:
    """Return the game's entry, with any corrections that its rolls were given in the logbook."""
    entry = entry_of(game, keys(), player_today())
    saved = saved_game.look_up(game).entry if game.has_own_dice else None
    return entry.filed_over(saved) if saved and saved.filed_rolls is not None else entry


def game_if_readable() -> Game | None:
    """For a page that can do without the game, should it be a newer release's."""
    try:
        return load_game()
    except storage.Newer:
        return None


def give_up_newer_game() -> None:
    """It has no turn that can be read. A game that opens is left alone."""
    if game_if_readable() is None:
        save_game(Game.start(Table(), keys()))


def save_game(game: Game) -> None:
    save_stored(storage.encode(game))


def save_stored(stored: Stored, game: Game | None = None) -> None:
    """With the `game` that was encoded, the next request may be spared decoding it."""
    opened = cast(_Session, session)
    was = opened.game
    opened.permanent = g.game_is_saved = True
    opened["game"] = stored
    # A new game is decoded once, which gives it the very House that the caches hold.
    opened.game = game if game and was and game.table.house is was.table.house else None
