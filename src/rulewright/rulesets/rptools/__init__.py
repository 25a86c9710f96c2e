"""The RPTools Sample Ruleset, by Phergus."""

from rulewright.rulesets.rptools.ruleset import RPTools

__all__ = ["RPTools"]
