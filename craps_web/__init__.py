"""Craps: play it, score a roll list, simulate rounds and strategies.

The names in `__all__` are the public interface. Importing them loads neither Flask nor NumPy.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .classic.rounds import craps
from .classic.terminal import ProjCraps
from .engine.dice import Roll
from .engine.errors import RuleError
from .engine.house import House
from .engine.table import Table
from .scoring.score import Craps

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["Craps", "House", "ProjCraps", "Roll", "RuleError", "Table", "craps", "create_app"]


def create_app(test_config: Mapping[str, Any] | None = None) -> Flask:
    """Create the Flask app. Settings in `test_config` override those from every other source."""
    from .web.app import build_app

    return build_app(test_config)
