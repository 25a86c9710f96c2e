"""The balance study."""

from rulewright.engine.ruleset import Rules
from rulewright.engine.study import Trial


def study(rules: Rules) -> list[Trial]:
    return []
