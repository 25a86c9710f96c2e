"""Equipping and handing over, growth, and the game master's `set`."""

import tomllib

import pytest

from rulewright.engine.ruleset import written
from rulewright.files.sheets import SheetFile, as_toml, checked
from tests.merge.people import ADA_FIRST, HIT, MISS, casting, duel

GLAIVE = {"weapons": {"Glaive": {"damage": "1d6+3", "hit": 1}}}


def saved(table, name):
    """Someone's sheet as it would be written now, read back and reviewed."""
    text = as_toml(written(table.game.rules, table.state[name]))
    return checked(table.game.rules, SheetFile(name, "merge", tomllib.loads(text)))


class TestEquipment:
    def test_a_found_sword_and_suit_change_the_numbers_and_the_old_ones_are_packed(self):
        table = duel({"weapon": "Club", "armour": "Leather"})
        table.play("give Ada sword", "give Ada plate", "Ada equip sword", "Ada equip plate")
        assert table["Ada"].gear == {"Club": 1, "Leather": 1}
        table.play(f"Ada attack Bo dice {HIT} 1", f"Bo attack Ada dice {HIT} 6")
        assert (table["Bo"].damage, table["Ada"].damage) == (4, 4)

    def test_a_suit_put_on_under_another_of_its_names_is_not_doubled(self):
        table = duel()
        table.play("give Ada Chain Mail", "Ada equip Chain Mail")
        assert (table["Ada"].armour, table["Ada"].gear) == (2, {})
        table.play("Ada unequip Chain")
        assert (table["Ada"].armour, table["Ada"].gear) == (0, {"Chain": 1})

    def test_what_is_no_weapon_or_armour_is_refused_with_the_way_to_make_it_one(self):
        table = duel({"gear": ["ladle"]})
        assert 'set Ada weapon "ladle" damage' in table.refuse("Ada equip ladle")

    def test_taking_the_weapon_in_hand_leaves_its_owner_unarmed(self):
        table = duel({"weapon": "Sword"})
        table.play("take Ada Sword")
        assert table["Ada"].weapon == "unarmed"

    @pytest.mark.parametrize("held", [{}, {"weapon": "Glaive"}])
    def test_a_sheets_own_weapon_goes_to_its_new_owner_with_its_numbers(self, held):
        table = duel(GLAIVE | held)
        table.play("Ada give Bo Glaive", "Bo equip Glaive")
        assert table.play(f"Bo attack Ada dice {HIT} 1").total == 15
        assert table["Ada"].damage == 6
        table.refuse("Ada attack Bo with Glaive")
        assert list(saved(table, "Ada")[0].weapons) == []
        assert list(saved(table, "Bo")[0].weapons) == ["Glaive"]

    def test_a_found_weapon_may_be_used_with_the_skill_of_its_kind(self):
        table = duel({"skills": {"Dagger": 2, "Sword": 4}, "gear": ["Silver Dagger"]})
        assert table.play(f"Ada attack Bo with Silver Dagger dice {MISS}").total == 4 + 2 + 1
        table.play("set Ada weapon Moonblade damage 1d6+3 skill Sword made of silver")
        assert "Sword +4" in table.play(f"Ada attack Bo dice {MISS}").text
        assert saved(table, "Ada")[0].weapons["Moonblade"].skill == "Sword"

    def test_a_sheet_is_written_with_its_traits_as_people_write_them(self):
        traits = {"Ugly": True, "Extra Mana": 2, "Phobia": ["rats"], "Lucky": {"cost": 4}}
        table = duel({"traits": traits})
        assert written(table.game.rules, table.state["Ada"])["traits"] == traits

    def test_claws_cannot_be_handed_over(self):
        duel({"race": "Hiratchi", "weapon": "claws"}).refuse("Ada give Bo claws")

    def test_equipping_a_weapon_lets_a_conjured_one_go(self):
        table = casting("Fiery Weapon")
        table.play("Ada cast Fiery Weapon", "give Ada Sword", "Ada equip Sword")
        assert (table["Ada"].weapon, table.effects("Ada")) == ("Sword", [])


class TestGrowth:
    def veteran(self):
        return duel({"role": "player", "aim": 5, "skills": {"Sword": 6, "Dodge": 4}})

    def test_awarded_points_are_spent_at_the_books_prices(self):
        table = self.veteran()
        table.play("award party 14", "Ada buy will", "Ada buy Charisma", "Ada buy Firebolt 2")
        table.play("Ada buy Extra Mana", "Ada buy skill Horse Trading 2")
        ada = table["Ada"]
        assert (ada.stats["will"], ada.points_left) == (3, 0)
        assert ada.skills == {"Sword": 6, "Dodge": 4, "Fire Bolt": 2, "Horse Trading": 2}
        assert "costs 1 point, and Ada has 0" in table.refuse("Ada buy Dodge")

    def test_they_are_free_of_the_caps_and_the_grown_sheet_is_legal(self):
        table = self.veteran()
        table.play("award Ada 7", "Ada buy aim", "Ada buy Sword 2")
        sheet, review = saved(table, "Ada")
        assert (sheet.stats.aim, sheet.skills["Sword"]) == (6, 8)
        assert (review.problems, review.spent, review.budget) == ((), 32, 32)

    def test_points_left_over_from_the_start_do_not_break_the_caps(self):
        table = duel({"role": "player", "aim": 5})
        assert "awarded points" in table.refuse("Ada buy aim")
        table.play("Ada buy wit")

    def test_only_extra_mana_is_bought_twice_and_no_disadvantage_at_all(self):
        table = self.veteran()
        table.play("award Ada 20", *["Ada buy Extra Mana"] * 2, "Ada buy Agility")
        assert saved(table, "Ada")[0].traits["Extra Mana"].levels == 2
        assert "already" in table.refuse("Ada buy Agility")
        table.refuse("Ada buy Ugly")

    def test_points_are_spent_between_fights(self):
        table = self.veteran()
        table.play(ADA_FIRST, "award Ada 5")
        assert "between fights" in table.refuse("Ada buy will")


class TestSet:
    def test_wounds_keep_their_times_and_roll_nothing(self):
        table = duel()
        table.play("damage Ada 1 2", "wait 5h", "set Ada wounds 4 5", "set Ada wound 1 6")
        assert (table["Ada"].wounds, table["Ada"].status) == ([6, 5], "up")
        table.play("wait 1h dice 1 1 6 6", "set Ada wound 1 0")
        assert table["Ada"].wounds == [4]
        assert "no wound 2" in table.refuse("set Ada wound 2 1")

    def test_more_damage_is_one_new_wound_and_less_comes_off_the_newest(self):
        table = duel()
        table.play("damage Ada 1 2", "set Ada damage 7")
        assert table["Ada"].wounds == [1, 2, 4]
        table.play("set Ada damage 2")
        assert table["Ada"].wounds == [1, 1]

    def test_wounds_enough_to_kill_do(self):
        table = duel()
        table.play("set Ada wounds 20")
        assert table["Ada"].status == "dead"
        assert "Set the wounds first" in table.refuse("set Ada status up")
        table.play("set Ada wounds 0", "set Ada status up", "Ada pass")

    def test_someone_put_down_unhurt_sleeps_for_a_die_of_hours(self):
        table = duel()
        table.play("set Ada status down dice 2", "wait 2h")
        assert table["Ada"].status == "up"

    def test_a_skill_a_trait_a_weapon_and_armour_change_the_rolls(self):
        table = duel()
        table.play("set Ada skill sword 3", 'set Ada trait Amputated Limb 1 "left eye"')
        table.play("set Ada weapon Sword damage 1d6+4 hit +2", "set Bo armour 5")
        assert table.play(f"Ada attack Bo dice {HIT} 1").total == 12 + 2 + 3 + 2 - 1
        assert table["Bo"].damage == 1 + 4 + 2 - 5
        table.play("set Ada skill Sword 0", "set Ada trait Amputated Limb 0")
        assert table.play(f"Ada attack Bo dice {MISS}").total == 2 + 2 + 2

    def test_a_trait_of_ones_own_keeps_its_cost(self):
        table = duel({"traits": {"Lucky": {"cost": 4}}})
        table.play("set Ada trait Lucky 2")
        assert table["Ada"].points_left == 21

    @pytest.mark.parametrize(
        "line", ["ticks -1", "will 0", "trait Charisma 2", "trait Amputated Limb 1", "weapon Ladle"]
    )
    def test_a_value_that_makes_no_sense_is_refused(self, line):
        duel().refuse(f"set Ada {line}")
