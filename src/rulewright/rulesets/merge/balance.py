"""The balance study: what a race, and one more point of a stat or a skill, is worth in a duel."""

from rulewright.engine.ruleset import Rules
from rulewright.engine.study import Build, Trial
from rulewright.rulesets.merge.book import Book
from rulewright.rulesets.merge.creation import STAT_COST, starting_stat
from rulewright.rulesets.merge.sheet import STATS

WEAPON, RANK = "Sword", 2
YARDSTICK = "Human"

_ARMED = f"with a {WEAPON}, {RANK} ranks in it and {RANK} in Dodge"


def study(rules: Rules) -> list[Trial]:
    book: Book = rules.content
    human = _of_race(book, YARDSTICK)
    races = Trial(
        "Races",
        f"Each race, with its starting stats, fights a {YARDSTICK}. Both come {_ARMED}; a race "
        "with a natural weapon has that in the Sword's place.",
        "race",
        [_of_race(book, race) for race in book.races],
        rival=human,
    )
    points = Trial(
        "One more point",
        f"A {YARDSTICK} {_ARMED} fights a twin who has one more of a stat or a skill.",
        "gain",
        [
            *(_raised(human, "stats", stat, STAT_COST) for stat in STATS),
            *(_raised(human, "skills", skill, 1) for skill in human.sheet["skills"]),
        ],
        rival=human,
    )
    return [races, points]


def _of_race(book: Book, race: str) -> Build:
    weapon = book.races[race].weapon or WEAPON
    # A race that starts below 1 has to buy the stat up to it.
    stats = {stat: max(1, starting_stat(book, (race,), stat)) for stat in STATS}
    skills = {weapon: RANK, "Dodge": RANK}
    sheet = {"race": race, "weapon": weapon, "stats": stats, "skills": skills}
    return Build(race, sheet, stats, weapon)


def _raised(base: Build, table: str, name: str, cost: int) -> Build:
    sheet = {**base.sheet, table: base.sheet[table] | {name: base.sheet[table][name] + 1}}
    return Build(f"{name.title()} +1", sheet, uses=base.uses, cost=cost)
