"""A rules engine and game table for tabletop role-playing games.

The names here load on first use, so that rolling dice never pays for the rest.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulewright.api import Character, Result, Table, character, play, simulate
    from rulewright.dice import odds, roll
    from rulewright.errors import IllegalError, LimitError, RulewrightError, UnreadableError

__all__ = [
    "Character",
    "IllegalError",
    "LimitError",
    "Result",
    "RulewrightError",
    "Table",
    "UnreadableError",
    "character",
    "odds",
    "play",
    "roll",
    "simulate",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'rulewright' has no attribute {name!r}")
    home = "dice" if name in ("roll", "odds") else "errors" if name.endswith("Error") else "api"
    globals()[name] = value = getattr(import_module(f"rulewright.{home}"), name)
    return value
