"""Sets up Jinja: its options, and the filters and global names that templates may use."""

import re
from types import SimpleNamespace
from typing import Any

from flask import Flask, get_template_attribute, url_for
from jinja2 import StrictUndefined
from jinja2.ext import Extension

from ..coach import calls
from ..coach.english import join_words, ordinal
from ..coach.lessons import describe_bet, one_roll_wins
from ..coach.stakes import stake_in_words
from ..engine.dice import ROLLS
from ..engine.house import CHOICES
from ..engine.money import dollars, in_chips, signed_dollars
from ..engine.spots import NOT_AT_CRAPLESS, SPOTS
from ..fairness.dice import hash_of
from ..game.dice import LOG_LENGTH
from ..strategy.files import text_with_name
from ..strategy.presets import presets
from . import marked
from .formatting import anchor, day_of, in_textarea, percent
from .fragments import address, cached_macro, cached_macro_with_links, clear_in_debug_mode
from .hosting import assets
from .hosting.bodies import MAX_TEXT


class _Unindented(Extension):
    """Removes the indentation of templates, so that it is not sent to the browser."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


def _url_for(endpoint: str, **values: Any) -> str:
    """The templates' `url_for`. An address that has no arguments comes from the cache."""
    return url_for(endpoint, **values) if values else address(endpoint)


def _draw_felt(*arguments: Any) -> Any:
    """Call the felt's macro. That is faster than importing it into the page at every roll."""
    return get_template_attribute("table/felt.html", "felt")(*arguments)


def init_app(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    env.undefined = StrictUndefined
    env.add_extension(_Unindented)
    env.filters.update(dollars=dollars, signed=signed_dollars, commas="{:,}".format)
    env.filters.update(
        percent=percent,
        anchor=anchor,
        in_textarea=in_textarea,
        text_with_name=text_with_name,
        day=day_of,
        ordinal=ordinal,
        join_words=join_words,
        hash=hash_of,
        in_chips=in_chips,
        stake_in_words=stake_in_words,
        marked_lines=marked.lines,
        marked_parts=marked.parts,
    )
    # Jinja copies every global for each page, so prefer a filter to a new global.
    env.globals.update(
        ROLLS=ROLLS,
        SPOTS=SPOTS,
        NOT_AT_CRAPLESS=NOT_AT_CRAPLESS,
        HOUSE_RULES=("minimum", "maximum", *CHOICES),
        LOG_LENGTH=LOG_LENGTH,
        calls=calls,
        presets_by_slug=presets,
        url_for=_url_for,
        draw_felt=_draw_felt,
        zip=zip,
        describe_bet=describe_bet,
        one_roll_wins=one_roll_wins,
        max_bytes=MAX_TEXT,
        modules=assets.MODULES,
    )
    # Any template can call these macros without importing them, as in `cached.money(cents)`.
    env.globals["cached"] = SimpleNamespace(
        strategy_menu=cached_macro("friends/parts.html", "strategy_menu"),
        page_head=cached_macro_with_links("parts/frame.html", "head"),
        page_nav=cached_macro_with_links("parts/frame.html", "nav"),
        game_scripts=cached_macro_with_links("parts/frame.html", "game_scripts"),
        view_tabs=cached_macro("table/tabs.html", "tabs"),
        view_tab=cached_macro("table/controls.html", "view_tab"),
        enter_key_button=cached_macro("table/controls.html", "enter_key"),
        area_summary=cached_macro("table/felt.html", "summary"),
        unsent_rolls=cached_macro("parts/unsent.html", "unsent_rolls"),
        close_button=cached_macro("table/controls.html", "close"),
        words_for_bets=cached_macro("table/calls.html", "words_for_bets"),
        script_settings=cached_macro("parts/settings.html", "settings"),
        game_panel=cached_macro_with_links("table/game.html", "panel"),
        daily_terms=cached_macro("today/seats.html", "terms"),
        strategy_controls=cached_macro_with_links("table/strategy.html", "controls"),
        shooter_summary=cached_macro("parts/pad.html", "shooter_summary"),
        take_back_button=cached_macro("parts/pad.html", "take_back_button"),
        point_picker=cached_macro("parts/pad.html", "point_picker"),
        held_roll_button=cached_macro("parts/pad.html", "held_roll_button"),
        dice_pad=cached_macro("parts/pad.html", "pad"),
        classic_foot=cached_macro_with_links("parts/classic.html", "foot"),
        big_dice=cached_macro_with_links("parts/dice.html", "big_dice"),
        short_amount=cached_macro("parts/chips.html", "short"),
        money=cached_macro("parts/chips.html", "money"),
        house_summary=cached_macro("parts/house.html", "house_summary"),
        point_track=cached_macro("parts/classic.html", "point_track"),
        pass_line=cached_macro("parts/classic.html", "pass_line"),
        chip_buttons=cached_macro("parts/classic.html", "chip_buttons"),
    )
    app.before_request(clear_in_debug_mode)
