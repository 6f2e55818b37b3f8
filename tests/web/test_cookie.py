import json
import random
import time
from contextlib import suppress
from datetime import date

import pytest

from craps_web import House, RuleError, Table, create_app
from craps_web.engine.dice import ROLLS
from craps_web.engine.legality import largest_stake
from craps_web.engine.spots import SPOTS, Bet
from craps_web.fairness.dice import hash_of
from craps_web.game import guide, own_dice, rewind, storage
from craps_web.game.accounts import KINDS, MAX_SHOOTERS, Accounts, Shooter, Tally
from craps_web.game.active_strategy import ActiveStrategy, GoalAndLimit, Rehearsal
from craps_web.game.dice import LOG_LENGTH, Revealed, TypedDice
from craps_web.game.record import CHART_LENGTH, HISTORY_LENGTH, HistoryRoll, Record
from craps_web.game.seat import MAX_UNDO_STEPS, UndoPoint
from craps_web.game.solo import Game
from craps_web.strategy.files import to_link
from craps_web.strategy.model import StrategyError
from craps_web.strategy.presets import preset
from craps_web.strategy.reading import parse
from craps_web.web.session.game_cookie import load_game, write_game
from tests.support import FIXTURES, SECRET, Player, betting

BUDGET = 3500
KEYS = [SECRET]
FIRST_COOKIE = (FIXTURES / "cookie-v1.txt").read_text().strip()


def through_the_cookie(app, game):
    """Return the size of the longest of up to two Set-Cookie headers, and the game read back."""
    with app.test_request_context():
        load_game()
        write_game(storage.encode(game), "f" * 16)
        headers = app.process_response(app.response_class()).headers.getlist("Set-Cookie")
    assert len(headers) <= 2
    cookies = "; ".join(header.partition(";")[0] for header in headers)
    with app.test_request_context(headers={"Cookie": cookies}):
        return max(map(len, headers)), load_game()


def test_the_cookie_is_small_after_5000_rolls(app):
    game = Game.start(Table(), KEYS)
    for _ in range(5000):
        if game.bet_is_due:
            game = betting(game, "pass", 700)
        game = game.roll(KEYS)
    size, back = through_the_cookie(app, game)
    assert (size < 1200, back) == (True, game)


def test_every_spot_at_large_stakes_fits_with_nothing_left_out(app, script):
    rand = random.Random(4)
    # After 111 rolls, a come bet is sent to every number, and then the chart is at its fullest.
    script(" ".join(f"{rand.randint(1, 6)}{rand.randint(1, 6)}" for _ in range(109)))
    script("34 34 22 23 24 26 36 46 22 22")
    game = Game.start(Table(10**11, House(put_bets=True)), KEYS).with_phrase(
        "a phrase of one's own"
    )
    for _ in range(119):
        game = game.roll(KEYS)
        for spot in SPOTS.values():
            room = (largest_stake(game.table, spot) - game.table.stake(spot.name)) // 100
            with suppress(RuleError):
                game = betting(game, spot.name, rand.randint(room // 2, room) * 100)
    assert (len(game.seat.record.history), len(game.seat.record.chart)) == (
        HISTORY_LENGTH,
        CHART_LENGTH,
    )
    assert (len(game.table.bets) > 85, len(game.seat.undo_steps)) == (True, MAX_UNDO_STEPS)
    size, back = through_the_cookie(app, game)
    assert (size <= BUDGET, back) == (True, game)


def longest_strategy(rand, house, counters):
    """Return the longest strategy allowed, with counters and comments that do not compress."""
    lines = [f"c{n} runs from 0 to {rand.randrange(10**9)}" for n in range(counters)]
    lines += [f"when any roll: c{n} goes up by 1" for n in range(counters)]
    text = "\n".join(["bet $10 on pass", *lines, "# "])
    with suppress(StrategyError):
        while True:
            active = ActiveStrategy.start(parse(text), house)
            text += chr(rand.randrange(0x4E00, 0x9FFF)) * 2
    return active


def fullest(crapless, deep_undo, extras):
    """Return a game larger than play can make: each field is at its largest and incompressible."""
    rand, house = random.Random(4), House(crapless=crapless, odds="100x", put_bets=True)

    def cents():
        return rand.randrange(10**12)

    def phrase():
        return "".join(chr(rand.randrange(0x20000, 0x2A000)) for _ in range(64))

    def bet(spot):
        stake = rand.randrange(200 * 10**6 if spot.behind else 10**6) * 100
        marks = spot.side.targets[1:] if spot.side else ()
        return Bet(
            spot.name, stake, rand.random() < 0.5 if spot.can_be_called else None, frozenset(marks)
        )

    def table():
        return Table(
            cents(), house, 4, tuple(bet(s) for s in SPOTS.values() if s.offered_by(house))
        )

    history = [
        HistoryRoll(rand.randrange(36), rand.choice(house.points), -cents() // 10)
        for _ in range(HISTORY_LENGTH)
    ]
    counts = [rand.randrange(10**6) for _ in range(16)]
    record = Record(
        tuple(cents() for _ in range(CHART_LENGTH)),
        2**15,
        tuple(history),
        tuple(counts[5:]),
        *counts[:5],
    )
    game = Game.start(table(), KEYS).with_phrase(phrase())
    revealed = Revealed(hash_of("x"), phrase(), 10**6)
    game = game._replace(revealed=revealed, first_day=date(2026, 3, 14))
    seat = game.seat._replace(table_before_roll=table(), record=record, change_count=10**7)
    seat = seat.with_table(seat.table.with_bets([]))._replace(table=table())
    for old in seat.table.bets if deep_undo else ():
        seat = seat.with_table(
            seat.table.with_bets(
                {*seat.table.bets, old._replace(call=None, stake=100 + old.stake)} - {old}
            )
        )
    if extras is None:
        return game._replace(seat=seat)

    def shooter():
        return Shooter(rand.randrange(99), rand.randrange(9), cents())

    def remembering():
        slots = active.player(house).slots
        memory = tuple(rand.randrange(slot.high) for slot in slots)
        return active._replace(
            memory=memory, changed_slots=tuple(range(len(slots))), rehearsal=Rehearsal(*counts[:2])
        )

    dice, counters = extras
    active = longest_strategy(rand, house, counters)
    active = active._replace(goal_and_limit=GoalAndLimit(cents(), cents(), cents()))
    shooters = tuple(shooter() for _ in range(MAX_SHOOTERS))
    kinds = tuple(Tally(cents() * 99, cents(), cents() * 999) for _ in KINDS)
    seat = seat._replace(accounts=Accounts(10**6, shooters, kinds), active_strategy=remembering())
    if dice == "ours":
        return game._replace(seat=seat)
    undo_points = tuple(
        UndoPoint(table(), seat.undo_steps, cents(), *counts[:2], shooter(), remembering(), ())
        for _ in range(rewind.MAX_ROLLS)
    )
    log = bytes(rand.randrange(36) for _ in range(LOG_LENGTH))
    return game._replace(
        seat=seat._replace(undo_points=undo_points), dice=TypedDice(log), hand_before=154
    )


def all_but_the_past(game):
    seat = game.seat
    undo_points = [undo_point._replace(undo_steps=()) for undo_point in seat.undo_points[-1:]]
    return game._replace(
        seat=seat._replace(
            record=seat.record.totals,
            undo_steps=(),
            accounts=seat.accounts.kinds,
            undo_points=undo_points,
        )
    )


@pytest.mark.parametrize("slug", ["three-point-molly", "iron-cross", "squeeze-play"])
def test_a_busy_game_with_a_full_log_gives_up_nothing(app, slug):
    rand, game = random.Random(1), Game.start(Table(10**8), KEYS, own_dice=True)
    seat = guide.set_strategy(game.seat, ActiveStrategy.start(preset(slug).strategy, House()))
    game = game._replace(
        seat=seat, dice=TypedDice(bytes(rand.choices(range(36), k=LOG_LENGTH - 400)))
    )
    for _ in range(400):
        game = game.with_seat(guide.follow(game.seat))
        for spot in ("hard:6", "hard:8", "horn", "lay:4", "buy:10"):
            game = betting(game, spot, rand.randint(1, 9) * 400)
        game = own_dice.throw(game, rand.choice(ROLLS), KEYS)
    size, back = through_the_cookie(app, game)
    assert (size <= BUDGET, len(back.seat.undo_points), back) == (True, rewind.MAX_ROLLS, game)


@pytest.mark.parametrize("crapless", [False, True])
@pytest.mark.parametrize("deep_undo", [False, True])
@pytest.mark.parametrize("extras", [None, ("ours", 0), ("own", 0), ("own", 20)])
def test_a_game_too_full_for_the_budget_gives_up_old_history(app, crapless, deep_undo, extras):
    game = fullest(crapless, deep_undo, extras)
    size, back = through_the_cookie(app, game)
    assert size <= BUDGET
    assert all_but_the_past(back) == all_but_the_past(game)
    assert back.seat.record.history == game.seat.record.history[-len(back.seat.record.history) :]


def test_a_second_cookie_comes_and_goes_with_the_need_for_it(player):
    player.open("/table")
    with player.client.session_transaction() as stored:
        stored["game"] = storage.encode(fullest(False, False, ("own", 0)))
    assert "holds 1,200" in player.open("/table").text("#log")
    second = player.client.get_cookie("craps_more")
    assert (second.http_only, second.same_site, bool(second.expires)) == (True, "Lax", True)
    player.open("/new")
    player.submit("#new-game-form", bankroll="100")
    assert player.client.get_cookie("craps_more") is None


@pytest.mark.parametrize("fate", ["gone", "damaged", "of another turn"])
def test_a_game_outlives_its_second_cookie_and_says_so(player, fate):
    game, seconds = fullest(False, False, ("own", 0)), []
    for log in (game.dice.log[:-1], game.dice.log):
        with player.client.session_transaction() as stored:
            stored["game"] = storage.encode(game._replace(dice=TypedDice(log)))
        seconds.append(player.client.get_cookie("craps_more").value)
    sent = {"gone": "", "damaged": seconds[1][5:], "of another turn": seconds[0]}
    player.client.set_cookie("craps_more", sent[fate])
    page = player.open("/table")
    assert (page.bankroll, "#lost-extras" in page, "#pad" in page) == (
        game.table.bankroll,
        True,
        True,
    )


def test_a_version_2_cookie_still_opens(player):
    player.client.set_cookie("craps", (FIXTURES / "cookie-v2.txt").read_text().strip())
    page = player.open("/table")
    assert (page.bankroll, page.faces, page.text("#rehearsal")) == (45_600, [3, 2], "1 of 2 right")
    assert player.tap("unthrow").faces == [4, 5]
    assert (
        player.tap("throw 3 3", "guide").text("#prompt") == "Second hit: press the inside to $88."
    )
    assert player.open("/table/figures").text("#by-kind tbody") == "Place$33−$0.87+$42"


def test_a_version_1_cookie_still_opens(player):
    player.client.set_cookie("craps", FIRST_COOKIE)
    page = player.open("/table")
    assert (page.bankroll, page.point, page.faces) == (991600, "5", [3, 2])
    assert "Place 8 $12 called off" in page.text("#bets")
    assert "Hard 6" not in player.tap("undo").text("#bets")
    assert player.tap("roll").faces == [3, 6]
    page = player.open("/fairness")
    assert (page.text("#phrase"), "#seed" in page) == ("fünf", True)


@pytest.mark.parametrize(
    "damage", [lambda c: c[:-3], lambda c: c[5:], lambda c: "é.é.é", lambda c: ""]
)
def test_a_damaged_cookie_gives_a_fresh_game(player, damage):
    player.open("/")
    page = player.bet("100")
    player.client.set_cookie("craps", damage(player.cookie))
    assert player.submit("#roll-form", page).status == 400
    page = player.open("/")
    assert (page.bankroll, "#lost-game" in page) == (1_000_000, True)
    assert "#lost-game" not in player.open("/")


@pytest.mark.parametrize("first", ["/simulate", "/score", "/fairness/rolls.txt"])
def test_a_lost_game_is_reported_on_the_first_page_that_is_seen(player, first):
    player.client.set_cookie("craps", "damaged")
    page = player.open(first)
    assert "a new game was started" in (page if "main" in page else player.open("/")).text("aside")


def test_a_first_visit_has_lost_nothing(player):
    assert "#lost-game" not in player.open("/")


def longer(key):
    return lambda game: game | {key: [*game[key], 0]}


NEWER = {
    "version": lambda game: game | {"v": storage.VERSION + 1},
    "only a version": lambda game: {"v": storage.VERSION + 1},
    **{key: longer(key) for key in ("state", "house", "table", "dice", "counts", "chart")},
    "spot": lambda game: game | {"table": [*game["table"][:4], [[500], [5]]]},
    "spot to undo": lambda game: game | {"undo": [[[500], [5]]]},
    "strategy": lambda game: (
        game | {"strategy": [to_link("parlay $5"), None], "memory": [[], [], None]}
    ),
    "kind of bet": lambda game: game | {"kinds": [[99, 0, 0, 0]]},
    "rule": lambda game: game | {"house": [False, "7x", *game["house"][2:]]},
}


@pytest.mark.parametrize("change", NEWER.values(), ids=NEWER)
def test_a_newer_releases_game_is_left_alone(player, change):
    form = player.open("/")
    with player.client.session_transaction() as stored:
        stored["game"] = change(stored["game"])
    cookie = player.cookie
    pages = [player.open(path) for path in ("/", "/table", "/new", "/fairness")]
    for page in [*pages, player.submit("#bet-form", form, amount="5")]:
        assert (page.status, "newer release" in page.alert) == (409, True)
    assert [player.open(path).status for path in ("/score", "/rules", "/lab")] == [200] * 3
    assert player.cookie == cookie
    assert player.submit("main form", pages[0]).bankroll == 1_000_000


def test_a_newer_cookie_is_not_rewritten_for_a_token(player):
    with player.client.session_transaction() as stored:
        stored["game"] = {"v": storage.VERSION + 1}
    assert not any("Set-Cookie" in player.client.get(path).headers for path in ("/", "/score"))


def test_a_key_from_a_newer_release_is_passed_over(player):
    player.open("/")
    player.bet("100")
    with player.client.session_transaction() as stored:
        stored["game"] = stored["game"] | {"later": [1]}
    assert player.open("/").bankroll == 990_000


def test_a_version_1_game_is_stored_whole_as_the_present_version(app):
    stored = app.session_interface.get_signing_serializer(app).loads(FIRST_COOKIE)["game"]
    again = json.loads(json.dumps(storage.encode(storage.decode(stored))))
    assert {key: again[key] for key in stored} == stored | {"v": storage.VERSION}


@pytest.mark.parametrize("seconds", [-2, -(10**6), 10**9])
def test_no_hosts_clock_can_void_a_game(player, monkeypatch, seconds):
    player.open("/")
    player.bet("100")
    then = int(time.time()) + seconds
    monkeypatch.setattr("itsdangerous.TimestampSigner.get_timestamp", lambda signer: then)
    assert player.open("/").bankroll == 990_000
    assert player.roll().status == 200


def test_a_signed_cookie_of_an_unknown_shape_gives_a_fresh_game(player):
    with player.client.session_transaction() as stored:
        stored["game"] = {"v": 1, "table": "?"}
    assert player.open("/").bankroll == 1_000_000


def test_the_cookie_lasts_and_is_guarded(player):
    header = player.client.get("/rules").headers["Set-Cookie"]
    assert all(part in header for part in ("craps=", "Expires=", "HttpOnly", "SameSite=Lax"))


@pytest.mark.parametrize(
    "path", ["/", "/table", "/score", "/lab", "/fairness", "/nope", "/static/craps.js"]
)
def test_only_a_game_action_writes_the_cookie(player, path):
    player.open("/rules")
    with player.client.get(path) as response:
        assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize("path", ["/", "/score", "/nope"])
def test_a_post_without_the_cookie_never_sets_one(player, path):
    assert "Set-Cookie" not in player.client.post(path, data={"amount": "5"}).headers


def test_a_browser_that_refuses_cookies_is_told_so(player):
    player.open("/score")
    player.client.delete_cookie("craps")
    page = player.submit("#score-form", rolls="2,4 <1,1>")
    assert "allow cookies" in page.alert
    assert page.text("textarea") == "2,4 <1,1>"


def moved(player, **config):
    other = Player(create_app(config))
    other.client.set_cookie("craps", player.cookie)
    other.page = player.page
    return other


def test_rotating_the_secret_keeps_money_dice_and_open_forms(player):
    player.open("/")
    player.bet("100")
    rotated = moved(player, SECRET_KEY="new", SECRET_KEY_FALLBACKS=[SECRET])
    assert rotated.roll().text() == player.roll().text()


def test_a_game_whose_seed_is_lost_goes_on_with_new_dice(player, script):
    script("22 55")
    first_hash = player.open("/fairness").text("#seed-hash")
    player.open("/")
    player.bet("100")
    rotated = moved(player, SECRET_KEY="new", SECRET_KEY_FALLBACKS=[SECRET])
    rotated.roll()
    later = moved(rotated, SECRET_KEY="new")
    new_hash = later.open("/fairness").text("#seed-hash")
    page = later.open("/")
    assert ("new dice" in page.text(), page.bankroll, page.point) == (True, 990_000, "4")
    assert later.roll().bankroll == 1_010_000
    assert later.open("/fairness").text("#seed-hash") == new_hash != first_hash
