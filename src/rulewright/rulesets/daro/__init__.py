"""The Roleplaying System Notes, called DARO after their roll: doubles add and roll over."""

from rulewright.rulesets.daro.ruleset import Daro

__all__ = ["Daro"]
