"""The verbs that every ruleset has."""

from rulewright.engine.verbs import corrections, gear, improvising, marks, movement, rounds, scenery

SHARED_VERBS = (
    *rounds.VERBS,
    *movement.VERBS,
    *improvising.VERBS,
    *gear.VERBS,
    *corrections.VERBS,
    *scenery.VERBS,
    *marks.VERBS,
)
