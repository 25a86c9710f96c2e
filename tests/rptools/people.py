"""People and places for the RPTools tests.

The sheets in tests/cases have Strength, Dexterity, Intelligence, Endurance and Armor of:
warrior 5 3 1 5 6, priest 5 2 2 5 4, rogue 4 6 1 3 2, wizard 1 4 6 3 1, ghoul 4 2 1 3 1.
"""

from tests.support import scene


def npc(name, *powers, armor=0, undead=False, **stats):
    """Someone with 3 in each attribute but Endurance, which gives 60 Hit Points."""
    usual = {"strength": 3, "dexterity": 3, "intelligence": 3, "endurance": 10}
    sheet = {"name": name, "powers": list(powers), "armor": armor, "undead": undead}
    return sheet | {"stats": usual | stats}


DUMMY = npc("Dummy", "Staff", armor=1)


def table(party, foes=(DUMMY,), **house_rules):
    return scene("rptools", party, foes, **house_rules)


def field(party, foes, plan="", grid="square", size=(14, 9), **house_rules):
    """Each of `party` and `foes` is a sheet and its cell. `plan` is more TOML for the map."""
    extra = f'[map]\ngrid = "{grid}"\nwidth = {size[0]}\nheight = {size[1]}\n{plan}'
    sides = [[(sheet, {"at": at}) for sheet, at in side] for side in (party, foes)]
    return scene("rptools", *sides, extra=extra, **house_rules)
