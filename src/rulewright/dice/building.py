"""From text to a checked tree: one that ends, never divides by zero and is within the limits."""

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright import limits
from rulewright.dice import modifiers, tree_odds
from rulewright.dice.arithmetic import Span, hull, reach
from rulewright.dice.budget import Budget
from rulewright.dice.pool import Pool
from rulewright.dice.source import Source
from rulewright.dice.tree import Brackets, Chain, Dice, Labelled, Negation, Node, Number
from rulewright.errors import LimitError, UnreadableError

if TYPE_CHECKING:
    from lark import Tree

# Sheets hold little else, and loading the grammar would double the time that a command takes.
_SIMPLE = re.compile(r"([0-9]+)|([0-9]*)(d[0-9]+)(?:([+-])([0-9]+))?")
_SECONDS_FOR_DIVISORS = 0.5


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Part(NamedTuple):
    node: Node
    start: int
    end: int


def build(source: Source) -> tuple[Node, str]:
    """The expression's tree, and its comment."""
    builder = _Builder(source)
    if simple := _SIMPLE.fullmatch(source.plain):
        return builder.simple(simple).node, ""
    from rulewright.dice import grammar

    whole, *comment = builder.children(grammar.read(source))
    return whole.node, source.typed[comment[0].start + 1 :].strip() if comment else ""


class _Builder:
    """Has a method for each rule of the grammar."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._dice = 0
        self._budget: Budget | None = None

    def children(self, tree: "Tree[Any]") -> list[Any]:
        built = []
        for child in tree.children:
            if isinstance(child, str):
                token: Any = child
                built.append(Word(str(token), token.start_pos, token.end_pos))
            else:
                built.append(getattr(self, child.data)(*self.children(child)))
        return built

    def simple(self, found: re.Match[str]) -> Part:
        alone, count, die, sign, bonus = (Word(found[n], *found.span(n)) for n in range(1, 6))
        if alone.text:
            return self.number(alone)
        dice = self.dice(self.number(count), die) if count.text else self.dice(die)
        return self.chain(dice, sign, self.number(bonus)) if sign.text else dice

    def number(self, digits: Word) -> Part:
        value = int(digits.text)
        return Part(Number(value, Span(value, value)), digits.start, digits.end)

    def brackets(self, opening: Word, inner: Part, closing: Word) -> Part:
        return Part(Brackets(inner.node, inner.node.span), opening.start, closing.end)

    def signed(self, sign: Word, inner: Part) -> Part:
        node = Negation(inner.node, inner.node.span.negated()) if sign.text == "-" else inner.node
        return Part(node, sign.start, inner.end)

    def labelled(self, inner: Part, *labels: Word) -> Part:
        text = ", ".join(
            self._source.typed[each.start + 1 : each.end - 1].strip() for each in labels
        )
        return Part(Labelled(inner.node, text, inner.node.span), inner.start, labels[-1].end)

    def chain(self, first: Part, *others: Any) -> Part:
        symbols = [modifiers.SPELLINGS.get(word.text, word.text) for word in others[::2]]
        return Part(self._chain(first, symbols, others[1::2]), first.start, others[-1].end)

    def extreme(self, name: Word, _opening: Word, first: Part, *others: Any) -> Part:
        *parts, closing = others
        node = self._chain(first, [name.text.lower()] * len(parts), parts)
        return Part(node, name.start, closing.end)

    def dice(self, *parts: Any) -> Part:
        start, end = parts[0].start, parts[-1].end
        counted = isinstance(parts[0], Part)
        number = parts[0].node if counted else Number(1, Span(1, 1))
        pool = self._pool(*parts[counted:])
        count = number.span.floored()
        if count.low < 0:
            why = "The number of dice could be below zero. Put it in max(0, ...)."
            raise self._source.refusal(why, start, parts[0].end)
        # An open-ended number of dice is counted as it is rolled.
        self._dice += int(count.low if count.high == math.inf else count.high)
        if self._dice > limits.DICE:
            why = f"The limit is {limits.DICE:,} dice in one expression."
            raise self._source.refusal(why, start, end, LimitError)
        try:
            modifiers.check_ends(pool, int(count.low))
        except UnreadableError as error:
            raise self._source.refusal(str(error), start, end) from None
        return Part(Dice(number, pool, pool.is_plain, pool.span(count)), start, end)

    def _pool(self, die: Word, *words: Word) -> Pool:
        sides = die.text[1:].lower()
        pool = Pool(-1, 1) if sides == "f" else Pool(1, 100 if sides == "%" else int(sides))
        if pool.highest < 1:
            raise self._source.refusal("A die needs at least one side.", die.start, die.end)
        if pool.highest > limits.SIDES:
            why = f"The limit is {limits.SIDES:,} sides on a die."
            raise self._source.refusal(why, die.start, die.end, LimitError)
        for word in words:
            try:
                pool = modifiers.modified(pool, word.text)
            except UnreadableError as error:
                raise self._source.refusal(str(error), word.start, word.end) from None
        return pool

    def _chain(self, first: Part, symbols: list[str], parts: Sequence[Part]) -> Chain:
        span = first.node.span
        for symbol, part in zip(symbols, parts, strict=True):
            sides = self._divisor(part) if symbol == "/" else [part.node.span]
            span = hull([reach(symbol, span, side) for side in sides])
        rest = tuple(zip(symbols, (part.node for part in parts), strict=True))
        return Chain(first.node, rest, span)

    def _divisor(self, part: Part) -> list[Span]:
        """Where a divisor can fall, to either side of zero."""
        if not part.node.span.holds(0):
            return [part.node.span]
        why = "This could be zero, and nothing can be divided by zero. Try max(1, ...)."
        refusal = self._source.refusal(why, part.start, part.end)
        self._budget = self._budget or Budget(_SECONDS_FOR_DIVISORS)
        try:
            table = tree_odds.table(part.node, tree_odds.FIRST_DEPTH, self._budget)
        except LimitError:
            raise refusal from None
        if 0 in table.weights or (table.gap and table.gap.holds(0)):
            raise refusal
        below = [value for value in table.weights if value < 0]
        above = [value for value in table.weights if value > 0]
        sides = [Span(min(side), max(side)) for side in (below, above) if side]
        return [*sides, table.gap] if table.gap else sides
