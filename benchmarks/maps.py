"""Commands on the largest map, 200 x 200 with 100 combatants, beside the same on a small one.

Each is a typed line with its JSON reply, from cold caches. A figure is the slowest of its kind in
two rounds of play, and the aim is that it feels instant: under 100 ms.
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

import harness
from harness import Result

from rulewright.engine.verbs.movement import move
from rulewright.files.encounters import load_state
from rulewright.table.game import Game

INSTANT = 0.1
LARGE, SMALL = (200, 100), (20, 8)
"""A map's side, and its combatants."""
ROOM = 10
SCENES = {
    "open field": {"rooms": False, "dark": False, "dormant": False},
    "400 rooms": {"rooms": True, "dark": False, "dormant": False},
    "400 rooms, dormant foes": {"rooms": True, "dark": False, "dormant": True},
    "400 dark rooms, dormant foes": {"rooms": True, "dark": True, "dormant": True},
}
PARTY = ["Aldric", "Nessa", "Orrin", "Ysolde"]
FOES = ["Skeleton", "Skeleton Archer", "Ghoul", "Cultist"]


def encounter(side: int, people: int, rooms: bool, dark: bool, dormant: bool) -> str:
    """The party is scattered over the west third and its foes over the east, but for one pair."""

    def symbol(x: int, y: int) -> str:
        if not rooms or (x % ROOM and y % ROOM):
            return "."
        return "+" if ROOM // 2 in (x % ROOM, y % ROOM) else "#"

    rng = Random(1)
    floor = [(x, y) for x in range(side) for y in range(side) if symbol(x, y) == "."]
    west = [cell for cell in floor if cell[1] > ROOM and cell[0] < side / 3]
    east = [cell for cell in floor if cell[1] > ROOM and cell[0] > side * 2 / 3]
    lines = ['ruleset = "rptools"']
    for label, sheets, first, cells in ("Hero", PARTY, (2, 2), west), ("Foe", FOES, (3, 2), east):
        for number, at in enumerate([first, *rng.sample(cells, people // 2 - 1)]):
            lines += ["[[combatants]]", f'sheet = "{sheets[number % 4]}"', f"at = {list(at)}"]
            lines += [f'name = "{label} {number}"']
            lines += ["dormant = true"] * (dormant and label == "Foe")
    drawing = "\n".join("".join(symbol(x, y) for x in range(side)) for y in range(side))
    return "\n".join([*lines, "[map]", f"dark = {json.dumps(dark)}", f"text = '''\n{drawing}'''"])


def measure(scene: str, side: int, people: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.toml")
        path.write_text(encounter(side, people, **SCENES[scene]))
        game = Game.in_memory(load_state(str(path)), seed=1)
    slowest: dict[str, float] = {}

    def timed(kind: str, line: str, allowed: bool = True) -> None:
        start = time.process_time()
        reply = game.run(line)
        assert reply and reply.document()["ok"] == allowed, line
        slowest[kind] = max(slowest.get(kind, 0), time.process_time() - start)

    # The dice parser is built on first use, whatever the map.
    game.run("roll 1d6")
    timed("move, attack, odds or round", move.by("Hero 0", cell=(2, 3)).line)
    timed("move, attack, odds or round", 'odds "Hero 0" attack "Foe 0"')
    timed("move, attack, odds or round", '"Hero 0" attack "Foe 0"')
    timed("move, attack, odds or round", f'"Hero 0" move {side - 1},{side - 1}', allowed=False)
    for _ in range(2):
        timed("move, attack, odds or round", "round")
        while game.state.turn:
            timed("automatic turn", "auto")
    return slowest


def results() -> Iterator[Result]:
    for scene in SCENES:
        large, small = (
            [harness.run(harness.OURS, __file__, scene, *map(str, size)).report for _ in range(3)]
            for size in (LARGE, SMALL)
        )
        for kind in large[0]:
            ours, beside = (min(run[kind] for run in runs) for runs in (large, small))
            yield Result(
                f"200 x 200, {scene}: slowest {kind}",
                harness.duration(ours),
                f"20 x 20 with 8, {harness.duration(beside)}",
                None,
                harness.duration(INSTANT),
                ours < INSTANT,
            )


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(measure(sys.argv[1], *map(int, sys.argv[2:]))))
    else:
        sys.exit(harness.show(results()))
