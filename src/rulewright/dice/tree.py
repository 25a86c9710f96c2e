"""An expression as a tree. Each node has a span that holds all of its values."""

from typing import NamedTuple

from rulewright.dice.arithmetic import Span
from rulewright.dice.pool import Pool


class Number(NamedTuple):
    value: int
    span: Span


class Dice(NamedTuple):
    number: "Node"
    pool: Pool
    is_plain: bool
    span: Span


class Chain(NamedTuple):
    """Operators of one rank, taken left to right. `min` and `max` are operators too."""

    first: "Node"
    rest: "tuple[tuple[str, Node], ...]"
    span: Span


class Negation(NamedTuple):
    inner: "Node"
    span: Span


class Brackets(NamedTuple):
    inner: "Node"
    span: Span


class Labelled(NamedTuple):
    inner: "Node"
    label: str
    span: Span


Node = Number | Dice | Chain | Negation | Brackets | Labelled


def bare(node: Node) -> Node:
    """The node without the brackets and labels around it."""
    while isinstance(node, Brackets | Labelled):
        node = node.inner
    return node


def terms(node: Node, sign: int = 1) -> list[tuple[int, Node]]:
    """The node as a sum: each term with its sign."""
    node = bare(node)
    if isinstance(node, Negation):
        return terms(node.inner, -sign)
    if isinstance(node, Chain) and node.rest[0][0] in ("+", "-"):
        found = terms(node.first, sign)
        for symbol, term in node.rest:
            found += terms(term, sign if symbol == "+" else -sign)
        return found
    return [(sign, node)]
