"""What an automatic fighter does besides attack: heal, give light, guard, hide and summon."""

from collections.abc import Iterator

from rulewright.engine import space, tactics
from rulewright.engine.language.verb import Command
from rulewright.engine.perform import refusal
from rulewright.engine.ruleset import Rules
from rulewright.engine.state import State
from rulewright.rulesets.rptools import equipment, powers, summoning
from rulewright.rulesets.rptools.book import ARMOR, Active, Book
from rulewright.rulesets.rptools.character import Character

BADLY_HURT = 1 / 3
RESTED = 3 / 4
"""The shares of their Hit Points under which friends are healed, in a fight and out of one."""
CLOSE = 3
"""A friend's light this many cells away serves as one's own."""


def using(rules: Rules, who: Character, power: str, target: Character | None = None) -> Command:
    free = rules.content.house_rules.free_other_power
    verb = powers.WITH_ONE_FREE[powers.use] if free else powers.use
    if target is None or target.name == who.name:
        return verb.by(who.name, power=power)
    return verb.by(who.name, power=power, targets=(target.name,))


def _actives(book: Book, who: Character) -> dict[str, Active]:
    return {name: does for name in who.powers if (does := book.powers[name].active)}


def cures(book: Book, who: Character) -> list[str]:
    return [name for name in who.powers if book.powers[name].heals]


def patients(state: State[Character], healer: Character, share: float) -> list[Character]:
    """The friends with less than this share of their Hit Points, the worst hurt first."""
    friends = [who for who in state.allies(healer) if who.status != "dead" and not who.summoner]
    return sorted((who for who in friends if who.hp < share * who.max_hp), key=lambda who: who.hp)


def healing(
    rules: Rules, state: State[Character], who: Character, fighting: bool
) -> Iterator[Command]:
    book: Book = rules.content
    for cure in cures(book, who)[:1]:
        hurt = patients(state, who, BADLY_HURT if fighting else RESTED)
        if fighting and all(cures(book, each) for each in state.allies(who) if each.standing):
            # Healers who only mend one another never win, and may never lose.
            hurt = [each for each in hurt if not cures(book, each)]
        yield from (using(rules, who, cure, each) for each in hurt)
        others = [each for each in hurt if each.name != who.name]
        yield from tactics.approach(rules, state, who, others, book.powers[cure].reach)


def is_tending(rules: Rules, state: State[Character], who: Character) -> bool:
    """Whether someone would spend a quiet turn on healing."""
    plans = healing(rules, state, who, fighting=False)
    return any(refusal(rules, state, plan, in_turn=False) is None for plan in plans)


def lighting(rules: Rules, state: State[Character], who: Character) -> Iterator[Command]:
    """On a dark map, unless a friend close by has a brighter light."""
    if state.map is None or state.light != "dark" or who.hidden:
        return
    for name, does in _actives(rules.content, who).items():
        wanted = not who.active and does.light > _light_nearby(state, who)
        if does.light and (wanted or not space.is_lit(state, who.at)):
            yield using(rules, who, name)


def _light_nearby(state: State[Character], who: Character) -> int:
    """The radius of the widest light that a friend close by sheds on someone."""
    lights = [
        effect.light
        for friend in state.allies(who)
        for effect in friend.effects
        if effect.light and friend.name != who.name
        if not space.out_of_reach(state, who, friend, min(CLOSE, effect.light), effect.name)
    ]
    return max(lights, default=0)


def guarding(
    rules: Rules, state: State[Character], who: Character, foes: list[Character]
) -> Iterator[Command]:
    """Armor is worth a turn before the enemy closes in, or at the start of a long fight."""
    book: Book = rules.content
    actives = _actives(book, who)
    held = actives.get(who.active or "")
    lights_the_way = state.map and state.light == "dark"
    if held and (not held.light or (lights_the_way and _light_nearby(state, who) <= held.light)):
        return
    is_free = book.house_rules.free_other_power and not who.had_free_power
    if foes and not is_free and sum(foe.hp for foe in foes) < who.max_hp / 2:
        return
    for name, does in actives.items():
        if does.changes.get(ARMOR, 0) > 0:
            friends = state.allies(who) if book.powers[name].reach else [who]
            bare = [each for each in friends if each.standing and not each.effect(name)]
            for friend in sorted(bare, key=lambda each: equipment.armor(book, each)):
                yield using(rules, who, name, friend)


def hiding(rules: Rules, who: Character) -> Iterator[Command]:
    for name, does in _actives(rules.content, who).items():
        if does.hides:
            yield using(rules, who, name)


def summons(rules: Rules, state: State[Character], who: Character) -> Iterator[Command]:
    for name in who.powers:
        if rules.content.powers[name].summons:
            last = summoning.servant(state, who)
            if last is None or last.status != "up":
                yield using(rules, who, name)
