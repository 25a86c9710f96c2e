import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rulewright.dice import odds, parse, roll
from rulewright.errors import RulewrightError, UnreadableError


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("5d6>4", "1 if the sum of 5 6-sided dice is more than 4, else 0"),
        ("5d6cs>4", "the count of more than 4 among 5 6-sided dice"),
        ("d8!>=7", "an 8-sided die (exploding on 7 or more)"),
        ("1+d6/2", "1 plus (a 6-sided die divided by 2), rounded down"),
        ("d6*2+1", "(a 6-sided die times 2) plus 1"),
        ("4d6ro1kh3", "the sum of 4 6-sided dice (rerolling 1 once, keeping the highest 3)"),
    ],
)
def test_an_expression_says_how_it_was_read(text, reading):
    assert parse(text).reading == reading


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("1d6r1", "r1", "ro1 to reroll once, or rr1"),
        ("2d6r<3", "r<3", "ro<3 to reroll once, or rr<3"),
        ("4d6k3", "k3", "kh3"),
        ("4d6d1", "d1", "dl1"),
        ("1d6e6", "e6", "!6 to explode"),
        ("4d6kh3ro1", "ro1", "4d6ro1kh3"),
        ("9d10cs>7!", "!", "cs comes once, and last"),
        ("3d6kh2daro", "daro", "rerolls only"),
        ("1d6!>1d4", "d4", "space after"),
        ("3d6x10", "x", "* to multiply"),
        ("10d10cs", "cs", "needs a face or a condition"),
        ("1d20 + 5 sneak attack", "sneak", "[brackets] or after #"),
        ("1d6*1.5", ".5", "3/2"),
        ("2d", "d", "number of sides"),
        ("2d6=7", "=", "=="),
        ("1<2<3", "<", "one total on each side"),
        ("1d6[fire", "[fire", 'no "]"'),
        ("(1d6", "(", "never closed"),
        ("1d6)", ")", 'no "("'),
        ("max(1d6)", ")", "two or more"),
        ("(3 + )", ")", "must come here"),
        ("", "", "must come here"),
        ("1d6\N{SUPERSCRIPT TWO}", "\N{SUPERSCRIPT TWO}", "cannot be read"),
        ("1d0", "d0", "at least one side"),
        ("2+d1!", "d1!", "every face explodes"),
        ("1d2rr1!", "1d2rr1!", "every face explodes"),
        ("1d2rr1rr2", "1d2rr1rr2", "every face is rerolled"),
        ("1d6daro", "1d6daro", "never end"),
        ("(1d3)d6daro", "(1d3)d6daro", "never end"),
        ("2d1daro", "2d1daro", "never end"),
        ("(1d4-2)d6", "(1d4-2)", "below zero"),
        ("1/0", "0", "divided by zero"),
        ("6/4dF+1", "4dF", "divided by zero"),
        ("6/(1d6!-500)", "(1d6!-500)", "divided by zero"),
    ],
)
def test_a_refusal_marks_the_place_and_gives_the_cause(text, place, cause):
    with pytest.raises(UnreadableError) as refusal:
        parse(text)
    why, shown, marks = str(refusal.value).split("\n")
    assert cause in why
    assert shown[marks.index("^") : len(marks)] == place


def test_a_divisor_may_fall_on_both_sides_of_zero():
    assert list(odds("6/(2*1d2-3)").pmf) == [-6, 6]


@pytest.mark.parametrize("text", ["7", "d20", "02d06", "2d6+3", "1d4-1"])
def test_the_short_way_with_simple_dice_reads_as_the_grammar_does(text):
    assert parse(text)._root == parse(f" {text}")._root


def test_fifty_levels_of_the_deepest_nesting_fit_on_the_stack():
    text = "-(" * 50 + "1" + ")d1[a]*1+1>0" * 50
    assert parse(text).reading.count("1 if") == 50
    assert roll(text).shown.count(">") == 50
    assert odds(text).mean == roll(text).total


PIECES = [*"d()[]#!<>=+-*/,. %F0126\x1b\n\x9b\u202e\ud800", "kh", "dl", "rr", "cs", "daro", "max("]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
@example("4d2c\N{LATIN SMALL LETTER LONG S}=7")
@example("1d6[\x1bc\x07] # \x1b]0;title\x07")
def test_any_text_is_rolled_or_refused_and_none_of_it_drives_the_terminal(text):
    try:
        said = [parse(text).text, parse(text).reading, parse(text).comment, roll(text).shown]
    except RulewrightError as refusal:
        said = str(refusal).split("\n")
    assert all(line.isprintable() for line in said)
