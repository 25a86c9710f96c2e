"""The Roleplaying System Notes, called DARO after what doubles do: they add, and roll over."""

from rulewright.rulesets.daro.ruleset import Daro

__all__ = ["Daro"]
