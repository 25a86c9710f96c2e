"""MERGE, the Maximal Ease Roleplaying Game Engine. Section marks (§) are the book's."""

from rulewright.rulesets.merge.ruleset import Merge

__all__ = ["Merge"]
