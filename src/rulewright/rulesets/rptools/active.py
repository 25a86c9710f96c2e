"""Powers that stay active. Each combatant has one at most, on itself or on someone else."""

from rulewright.engine import effects
from rulewright.engine.state import Effect
from rulewright.rulesets.rptools import wording
from rulewright.rulesets.rptools.book import Active
from rulewright.rulesets.rptools.character import HIDDEN, Character, Play


def start(play: Play, name: str, power: str, does: Active, target: str) -> None:
    who = play[name]
    if (who.active, who.active_on) != (power, target):
        drop(play, name)
        play.change(name, active=power, active_on=target)
    if does.hides and play.state.round and not play[target].hidden:
        play.change(target, hid_this_round=True)
    tags = (HIDDEN,) if does.hides else ()
    effect = Effect(power, name, tuple(does.changes.items()), light=does.light, tags=tags)
    bearer = effects.start(play, target, effect)
    told = wording.STARTS if target == name else wording.STARTS_ON
    play.tell(told, who=play[name], target=bearer, power=power, details=effects.details(effect))


def drop(play: Play, name: str) -> None:
    """End someone's active power. Its effect stays while another keeps up the same."""
    who = play[name]
    if who.active is None:
        return
    play.tell(wording.DROPS, who=play.change(name, active=None, active_on=None), power=who.active)
    bearer = play.state.get(who.active_on)
    if bearer and not _keepers(play, bearer, who.active):
        left = tuple(effect for effect in bearer.effects if effect.name != who.active)
        play.change(bearer.name, effects=left)


def unhide(play: Play, name: str) -> None:
    effects.end(play, name, lambda effect: HIDDEN in effect.tags)


def settle(play: Play, who: Character) -> None:
    """A power ends when its user goes down, and when its effect has been ended."""
    if who.active and who.status != "up":
        drop(play, who.name)
    before = play.start.get(who.name)
    if before and before.effects is not who.effects:
        for effect in before.effects:
            if not who.effect(effect.name):
                _release(play, who, effect.name)


def leave(play: Play, name: str) -> None:
    """End the power of someone who leaves the game, and any that others keep on them."""
    drop(play, name)
    for effect in play[name].effects:
        _release(play, play[name], effect.name)


def _release(play: Play, bearer: Character, power: str) -> None:
    for keeper in _keepers(play, bearer, power):
        play.change(keeper, active=None, active_on=None)


def _keepers(play: Play, bearer: Character, power: str) -> list[str]:
    kept = power, bearer.name
    return [who.name for who in play.state.combatants if (who.active, who.active_on) == kept]
