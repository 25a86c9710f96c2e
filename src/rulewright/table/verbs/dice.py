"""Any dice, and the odds of anything."""

from fractions import Fraction
from typing import Any

from rulewright import dice
from rulewright.analysis.odds import Odds, command_odds
from rulewright.engine.events import Wording
from rulewright.engine.language.verb import Timing, verb
from rulewright.engine.play import Play
from rulewright.engine.rolls import Roll
from rulewright.errors import IllegalError, RulewrightError, UnreadableError
from rulewright.table.request import Request

ROLLED = Wording("{dice}: {throw}. That is {reading}.")

TABLE = "The table"
"""The roller of dice that belong to no combatant."""


@verb(Timing.TABLE, "roll TEXT", gm_only=False)
def roll(request: Request, text: str) -> None:
    """Roll any dice expression, such as "roll 4d6kh3"."""
    expression = dice.parse(text)

    def throw(play: Play[Any, Any]) -> None:
        thrown = request.dice.throw(Roll(TABLE, "roll", expression.text))
        play.tell(ROLLED, dice=expression.text, throw=thrown, reading=expression.reading)
        play.report(total=thrown.total, dice=list(thrown.rolled.dice if thrown.rolled else ()))

    request.change(throw)


@verb(Timing.TABLE, "odds TEXT", gm_only=False)
def odds(request: Request, text: str) -> None:
    """The exact chances of any command as things stand, or of dice. It changes nothing."""
    try:
        command = request.read(text)
    except UnreadableError as not_a_command:
        try:
            expression = dice.parse(text)
        except RulewrightError as not_dice:
            raise (not_dice if text[0] in "0123456789(" else not_a_command) from None
        _tell_spread(request, expression)
        return
    if command.verb is roll:
        _tell_spread(request, dice.parse(dict(command.args)["text"]))
    elif command.verb.timing is Timing.TABLE:
        raise IllegalError(f'"{command.verb.word}" has no odds.')
    else:
        _tell_odds(request, command_odds(request.rules, request.state, command))


def chance(probability: Fraction) -> str:
    """As in "55.6% (721/1296)". Only a certainty shows as 0% or 100%."""
    if probability.denominator == 1:
        return f"{probability * 100}%"
    percent = f"{float(probability):.1%}"
    percent = {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(percent, percent)
    return f"{percent} ({probability})" if probability.denominator < 10**12 else percent


def _tell_odds(request: Request, found: Odds) -> None:
    if found.success is not None:
        request.say(f"Success: {chance(found.success)}.")
    for name, probability in found.down.items():
        request.say(f"{name} ends down or dead: {chance(probability)}.")
    if found.success is None and not found.down:
        request.say("That is rolled against nothing, and puts no one down.")
    request.result = {
        "success": None if found.success is None else str(found.success),
        "down": {name: str(probability) for name, probability in found.down.items()},
    }


def _tell_spread(request: Request, expression: dice.Expression) -> None:
    spread = expression.distribution()
    if expression.is_comparison:
        _tell_odds(request, Odds(spread.at_least(1), {}))
        return
    ends = ["no end" if each is None else each for each in (spread.min, spread.max)]
    request.say(f"{expression.text}: from {ends[0]} to {ends[1]}, mean {float(spread.mean):.2f}.")
    request.result = {"min": spread.min, "max": spread.max, "mean": str(spread.mean)}


VERBS = (roll, odds)
