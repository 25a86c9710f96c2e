"""RPTools fights as a designer would write them for icepool and d20. It runs in .venv-peers.

Each job prints the party's chance of winning, which encounters.py checks against its own.
"""

import json
import random
import sys
from typing import NamedTuple

TO_HIT = 15
ROUNDS = 40


class Fighter(NamedTuple):
    hp: int
    armor: int
    dexterity: int
    die: int
    attack: int
    damage: int


WARRIOR = Fighter(hp=30, armor=6, dexterity=3, die=20, attack=7, damage=7)
PRIEST = Fighter(hp=30, armor=4, dexterity=2, die=20, attack=6, damage=6)
ROGUE = Fighter(hp=18, armor=2, dexterity=6, die=20, attack=6, damage=5)
BOLT_WIZARD = Fighter(hp=18, armor=1, dexterity=4, die=10, attack=7, damage=10)
STAFF_WIZARD = Fighter(hp=18, armor=1, dexterity=4, die=20, attack=1, damage=1)

FIGHTS = {
    "duel": ([WARRIOR], [PRIEST]),
    "four": ([WARRIOR, PRIEST, ROGUE, BOLT_WIZARD], [PRIEST, WARRIOR, STAFF_WIZARD, ROGUE]),
}


def duel_dice():
    """What each does to the other in a turn, and whether the Warrior acts first."""
    from icepool import d, highest

    def harm(who, foe):
        damage = highest(d(6) + who.damage - foe.armor, 0)
        return (d(who.die) + who.attack >= TO_HIT).if_else(damage, 0)

    # The Warrior has the higher Dexterity, and so takes a tie.
    first = d(6) + WARRIOR.dexterity >= d(6) + PRIEST.dexterity
    return harm(WARRIOR, PRIEST), harm(PRIEST, WARRIOR), first


def icepool_rounds() -> float:
    from icepool import Die

    def one_round(state, sword, mace, warrior_first):
        warrior, priest = state
        if not warrior or not priest:
            return state
        warrior_after, priest_after = max(0, warrior - mace), max(0, priest - sword)
        if warrior_first and not priest_after:
            return warrior, 0
        if not warrior_first and not warrior_after:
            return 0, priest
        return warrior_after, priest_after

    end = Die([(WARRIOR.hp, PRIEST.hp)]).map(one_round, *duel_dice(), repeat=ROUNDS, star=False)
    return float(end.marginals[1].probability(0))


def icepool_race() -> float:
    sword, mace, warrior_first = duel_dice()
    warrior = sword.time_to_sum(PRIEST.hp, ROUNDS, dnf=ROUNDS + 1)
    priest = mace.time_to_sum(WARRIOR.hp, ROUNDS, dnf=ROUNDS + 1)
    return float(warrior_first.if_else(warrior <= priest, warrior < priest).probability(True))


def d20_loop(fight: str, count: str) -> float:
    from d20 import roll

    party, foes = FIGHTS[fight]
    everyone = party + foes
    sides = range(len(party)), range(len(party), len(everyone))
    enemies = [sides[at in sides[0]] for at in range(len(everyone))]
    # Bonuses are added outside the library, which is its quickest use.
    attack_dice = [f"1d{who.die}" for who in everyone]

    def rank(at: int) -> tuple[int, int, float]:
        dexterity = everyone[at].dexterity
        return roll("1d6").total + dexterity, dexterity, random.random()

    def party_wins() -> bool:
        hp = [who.hp for who in everyone]
        while True:
            standing = [at for at, left in enumerate(hp) if left > 0]
            for at in sorted(standing, key=rank, reverse=True):
                who = everyone[at]
                if hp[at] > 0 and roll(attack_dice[at]).total + who.attack >= TO_HIT:
                    foe = next(each for each in enemies[at] if hp[each] > 0)
                    hp[foe] -= max(0, roll("1d6").total + who.damage - everyone[foe].armor)
                    if hp[foe] <= 0 and foe == enemies[at][-1]:
                        return at in sides[0]

    random.seed(1)
    return sum(party_wins() for _ in range(int(count))) / int(count)


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (icepool_rounds, icepool_race, d20_loop)}
    print(json.dumps(jobs[sys.argv[1]](*sys.argv[2:])))
