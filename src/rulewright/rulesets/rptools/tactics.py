"""How an RPTools character fights when left to itself."""

from collections.abc import Iterator

from rulewright.engine import tactics
from rulewright.engine.language.verb import Command
from rulewright.engine.ruleset import Rules
from rulewright.engine.state import State
from rulewright.rulesets.rptools import powers
from rulewright.rulesets.rptools.character import Character


def choices(rules: Rules, state: State[Character], who: Character) -> Iterator[Command]:
    if who.uses:
        foes = state.enemies(who)[:1]
        yield from (powers.use.by(who.name, power=who.uses, targets=(foe.name,)) for foe in foes)
        yield from tactics.approach(rules, state, who, foes, rules.content.powers[who.uses].reach)
    else:
        yield from tactics.brawl(rules, state, who)
