"""Plays today's table without its pages."""

from datetime import date, timedelta

from craps_web.game.actions import ActionRequest
from craps_web.game.call_words import parse_call
from craps_web.today.day import day_for, seed_of
from craps_web.today.game import DailyGame
from craps_web.today.offers import suggestion
from craps_web.today.standings import gap_to_lead, standings_now
from tests.support import SECRET


def new_game(number=0):
    """Return a game on the day that is `number` days after January 1, 2026."""
    day = date(2026, 1, 1) + timedelta(days=number)
    return DailyGame.start(day_for(day, seed_of(day, SECRET)))


def say(game, *calls):
    for call in calls:
        game = game.apply(ActionRequest(parse_call(call)))
    return game


def advice(game):
    return suggestion(game, gap_to_lead(standings_now(game)))


def taking_every_offer(game):
    """Yield the game after each action of a player who takes every offer."""
    while not game.is_over:
        offer = advice(game).offer
        game = say(game, offer.words if offer else "roll")
        yield game
