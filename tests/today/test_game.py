"""The game at today's table, without its pages."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest

from craps_web.engine.errors import RuleError
from craps_web.engine.moves import start_leaving
from craps_web.engine.spots import SPOTS, Bet, Kind
from craps_web.engine.table import in_layout_order
from craps_web.game.actions import ActionRequest, GameAction, SpotAction, SpotVerb, StrategyAction
from craps_web.game.active_strategy import ActiveStrategy
from craps_web.logbook.daily import DailyRecord, DailyResult
from craps_web.today import rivals, stored
from craps_web.today.ending import DailyEnding, ending_of
from craps_web.today.offers import suggestion
from craps_web.today.rules import HOUSE
from craps_web.today.standings import ranked, standings_now, status
from craps_web.web.today import cookie
from tests.support import SECRET, roll_of
from tests.today.playing import advice, new_game, say, taking_every_offer


def test_every_rival_can_play_at_this_table():
    for group, _ in rivals._DRAWS:
        for slug in group:
            ActiveStrategy.start(rivals.preset(slug).strategy, HOUSE, rivals.UNIT)


def test_each_day_has_five_rivals_on_both_sides_of_the_line():
    days = [new_game(number).day for number in range(4)]
    for day in days:
        assert len({rival.name for rival in day.rivals}) == 5
        assert {"pass", "dont_pass"} <= {
            bet.spot for rival in day.rivals for bet in rival.tables[0].bets
        }
    assert len({day.rolls for day in days}) == 4
    assert len({tuple(rival.name for rival in day.rivals) for day in days}) > 1


def test_every_offer_can_be_taken_and_some_days_are_won():
    ranks = [ending_of([*taking_every_offer(new_game(n))][-1]).player.rank for n in range(16)]
    assert 2 <= ranks.count(1) <= 7


def test_an_offer_grows_with_the_gap_and_as_the_rolls_run_out():
    def offered(rolls, gap):
        offer = suggestion(say(new_game(), *["roll"] * rolls), gap * 100).offer
        return offer and offer.words

    assert [offered(0, 0), offered(0, 400)] == ["$10 on pass", "$30 on pass"]
    assert [offered(26, 60), offered(29, 60)] == ["$20 on field", "$65 on field"]
    assert [offered(29, 900), offered(29, -5)] == ["$100 on field", None]
    assert advice(say(new_game(), "$10 on pass")).offer is None


def test_the_status_names_the_rank_and_the_gap():
    game = say(new_game(), *["roll"] * 24)
    rows = ranked(game.day.rivals, [500_00, 585_00, 510_00, 500_00, 0, 0])
    assert status(game, rows) == "Roll 24 of 30. You are 3rd, $85 behind the leader."
    assert [row.rank for row in rows] == [1, 2, 3, 3, 5, 5]
    assert len(standings_now(game)) == 6


def test_going_broke_plays_the_remaining_rolls():
    game = new_game()
    losing_bet = "any craps" if game.day.rolls[0].total == 7 else "any seven"
    game = say(game, f"$500 on {losing_bet}", "roll")
    assert (game.is_over, game.progress.rolled, ending_of(game).broke_on_roll) == (True, 30, 1)
    with pytest.raises(RuleError, match="over"):
        say(game, "roll")


def test_a_game_follows_no_strategy_and_cannot_be_cashed_out():
    for action in (StrategyAction.FOLLOW, GameAction.LEAVE, GameAction.TAKE_BACK):
        with pytest.raises(RuleError):
            new_game().apply(ActionRequest(action))


def test_open_bets_are_rolled_out_and_each_extra_roll_says_what_it_changed():
    games = ([*taking_every_offer(new_game(number))][-1] for number in range(16))
    game = next(game for game in games if game.seat.table.stake("pass"))
    ending = ending_of(game)
    table, rolls = start_leaving(game.seat.table), game.day.extra_rolls()
    while table.bets:
        table, _ = table.roll(next(rolls))
    assert ending.player.funds == table.funds
    changes = [net for roll in ending.extra_rolls for name, net in roll.changes if name == "You"]
    assert changes == [ending.player.funds - game.seat.table.funds]


def test_the_deciding_roll_is_the_last_change_of_the_lead():
    day = new_game().day
    funds = [(500, 600, 400, 700, 700), (500, 500, 650, 620, 690), *[(500, 0, 0, 0, 0)] * 4]
    funds = [tuple(dollars * 100 for dollars in path) for path in funds]
    rows = ranked(day.rivals, [path[-1] for path in funds])
    ending = DailyEnding(rows, None, tuple(map(roll_of, ["11", "34", "44", "66"])), funds)
    assert ending.deciding_sentence == (
        "You took the lead for good on roll 3, "
        f"when an 8 won you $300 and cost {day.rivals[0].name} $30."
    )


@pytest.mark.parametrize("seed", range(2))
def test_a_game_of_random_bets_is_the_same_after_it_is_stored(seed):
    random, game = Random(seed), new_game(seed)._replace(fingerprint="0123456789abcdef")
    verbs = [SpotVerb.BET] * 4 + [SpotVerb.OFF, SpotVerb.ON, SpotVerb.DOWN]
    while not game.is_over:
        for spot in random.sample(list(SPOTS.values()), 6):
            action = SpotAction(random.choice(verbs), spot)
            try:
                game = game.apply(ActionRequest(action, random.choice(["1", "7", "11"])))
            except RuleError:
                continue
        for each in (game, say(game, "roll")):
            read = stored.decode(stored.encode(each), ["a newer secret", SECRET])
            assert read.seat.accounts.total == each.seat.accounts.total
            assert read.seat.accounts.shooters == each.seat.accounts.shooters
            assert read.seat._replace(accounts=None) == each.seat._replace(
                accounts=None, last_line_bet=0
            )
        game = each


def test_the_fullest_game_fits_in_its_cookie(app):
    """Every spot has its largest stake, before and after the roll, and every roll won a fortune."""
    game = say(new_game(), *["roll"] * 30)
    marks = {Kind.SIDE: frozenset([12])}
    bets = in_layout_order(
        Bet(name, 3000_00 if spot.behind else 500_00, True, marks.get(spot.kind, frozenset()))
        for name, spot in SPOTS.items()
        if spot.number not in (2, 3, 11, 12) or spot.kind is Kind.ONE_ROLL
    )
    seat, record = game.seat, game.seat.record
    seat = seat._replace(
        table=replace(seat.table, bets=bets),
        table_before_roll=replace(seat.table_before_roll, bets=bets),
        record=record._replace(history=tuple(e._replace(net=900_000_00) for e in record.history)),
        undo_steps=(bets[:20], bets[20:40]),
        usual_bets=seat.usual_bets._replace(this_hand=bets[:22], last_hand=bets[:22]),
        change_count=10**6,
    )
    game = game._replace(seat=seat, fingerprint="f" * 16, finished_at=4 * 10**9)
    assert len(stored.encode(game)) <= stored.MAX_BYTES
    with app.test_request_context():
        cookie.send(cookie.value_of(game))
        header = app.process_response(app.response_class()).headers["Set-Cookie"]
        assert cookie.game_in(cookie.value_of(game)).seat.table.bets == bets
    assert 800 < len(f"{header}; Secure") < 1000


def test_only_days_played_on_their_own_dates_count():
    today = date(2026, 3, 20)
    played = [(1, 1, True), (2, 4, True), (3, 1, False), (4, 2, True), (5, 1, True), (6, 3, True)]
    results = [DailyResult(today - timedelta(ago), *rest, 0) for ago, *rest in played]
    assert DailyRecord.of(results, today)[1:] == (5, 2, 2, 3)
    assert DailyRecord.of(results, today + timedelta(1)).days_in_a_row == 0
