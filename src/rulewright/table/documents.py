"""The game as JSON, for scripts and programs."""

from typing import Any

from rulewright.engine import effects
from rulewright.engine.ruleset import Rules
from rulewright.engine.state import Combatant, State


def state(rules: Rules, game: State[Any]) -> dict[str, Any]:
    return {
        "round": game.round,
        "turn": game.turn,
        "order": list(game.order),
        "clock": game.clock,
        "scene": game.scene,
        "light": game.light,
        "sun": game.sun,
        "combatants": {who.name: combatant(rules, who) for who in game.combatants},
    }


def appearance(who: Combatant) -> dict[str, Any]:
    """What anyone who sees a combatant knows of it."""
    placed = {"at": list(who.at), "facing": who.facing} if who.at else {}
    return {"side": who.side, "status": who.status} | placed


def combatant(rules: Rules, who: Combatant) -> dict[str, Any]:
    running = [
        {"name": each.name, "text": effects.describe(each), "left": effects.time_left(each)}
        for each in who.effects
    ]
    own = {
        "stats": {stat: who.stat(stat, rules.least_stat) for stat, _ in who.stats},
        "effects": running,
        "gear": dict(who.gear),
        "money": who.money,
        "notes": who.notes,
        "benched": who.benched,
        "dormant": who.dormant,
    }
    return appearance(who) | own | rules.figures(who)
