"""§2.5: the mana box, volleys, durations, concentration and Resurrection."""

import pytest

from tests.merge.people import ADA_FIRST, casting, duel, mage, person
from tests.support import scene


class TestTheManaBox:
    def test_the_ticks_go_in_first_and_the_roll_must_be_over_them_all(self):
        table = duel({"skills": {"Stoneskin": 1}})
        table.play("set Ada ticks 6")
        assert not table.play("Ada cast Stoneskin dice 3 3").success
        assert (table["Ada"].ticks, table.effects("Ada")) == (9, [])
        assert table.play("Ada cast Stoneskin dice 5 5").success

    def test_the_wound_penalty_comes_off_the_roll_and_not_off_the_amount(self):
        table = duel({"skills": {"Fire Bolt": 1}})
        assert table.play("damage Ada 4", "Ada cast Fire Bolt Bo dice 3 3 3").total == 7
        assert table["Bo"].damage == 4

    def test_it_never_empties_without_extra_mana(self):
        table = casting("Gust")
        table.play("Ada cast Gust", "wait 1 week")
        assert table["Ada"].ticks == 1

    def test_part_hours_carry_over(self):
        table = duel({"traits": {"Extra Mana": 2}})
        table.play("set Ada ticks 5", "wait 40m")
        assert table["Ada"].ticks == 5
        table.play("wait 40m", "wait 40m")
        assert table["Ada"].ticks == 1
        table.play("wait 1h")
        assert table["Ada"].ticks == 0

    def test_a_spell_needs_a_rank(self):
        assert "no rank in Blaze" in casting("Gust").refuse("Ada cast Blaze")


class TestVolleys:
    def test_each_cast_has_its_roll_and_then_its_dice_and_success_needs_them_all(self):
        table = duel({"skills": {"Fire Bolt": 3}})
        table.play("set Ada ticks 4")
        result = table.play("Ada cast Fire Bolt Bo Bo Bo dice 1 1 2 1 1 6 6 3")
        assert (result.success, table["Bo"].wounds, table["Ada"].ticks) == (False, [3, 4], 10)

    def test_consciousness_rolls_come_at_the_end_in_the_order_first_named(self):
        ada = mage("Ada", "Force Bolt", rank=8)
        table = scene("merge", [ada], [person("Bo"), person("Cy")])
        table.play("Ada cast Force Bolt Cy Bo Cy dice 1 1 1 1 1 1 6 6 1 1")
        assert (table["Cy"].status, table["Bo"].status) == ("up", "down")

    def test_every_cast_is_paid_and_rolled_though_the_target_dies_on_the_way(self):
        table = casting("Fire Bolt")
        table.play("damage Bo 19 dice 6 6", "Ada cast Fire Bolt Bo Bo dice 1 1 1 1 1 1")
        assert (table["Bo"].status, table["Ada"].ticks) == ("dead", 4)

    def test_a_round_allows_as_many_casts_of_a_spell_as_its_rank_follow_up_included(self):
        table = casting("Force Bolt", "Gust", rank=2)
        table.play(ADA_FIRST)
        assert "rank allows 2" in table.refuse("Ada cast Force Bolt Bo Bo Bo")
        table.play("Ada cast Force Bolt Bo Bo")
        assert "rank allows 2" in table.refuse("Ada followup cast Force Bolt Bo")
        table.play("Ada followup cast Gust dice 6 6 1 1", ADA_FIRST, "Ada cast Force Bolt Bo")

    def test_outside_rounds_the_limit_holds_for_each_command(self):
        table = casting("Force Bolt", rank=1)
        table.refuse("Ada cast Force Bolt Bo Bo")
        table.play("Ada cast Force Bolt Bo", "Ada cast Force Bolt Bo")
        assert table["Bo"].wounds == [1, 1]

    def test_a_harmful_spell_needs_a_living_target(self):
        table = casting("Fire Bolt", "Fireball")
        assert "needs a target" in table.refuse("Ada cast Fire Bolt")
        assert "needs a target" in table.refuse("Ada cast Fireball")
        table.play("damage Bo 20")
        assert "dead" in table.refuse("Ada cast Fire Bolt Bo")


class TestDurations:
    def test_the_same_spell_renews_and_does_not_stack(self):
        table = casting("Might")
        table.play("Ada cast Might Bo", "wait 20m", "Ada cast Might Bo", "wait 20m")
        assert table["Bo"].stats["strength"] == 3
        assert "Might ends for Bo" in table.play("wait 10m").text

    def test_different_spells_add_up_and_outlast_a_fight(self):
        table = casting("Stoneskin", "Armour of Force", bo={"armour": 1})
        table.play("Ada cast Stoneskin Bo", "Ada cast Armour of Force Bo", "round", "peace")
        assert table["Bo"].armour == 4

    def test_rounds_count_against_a_duration(self):
        table = casting("Might")
        table.play("Ada cast Might", "wait 29m 50s", "round")
        assert table.effects("Ada") == ["Might"]
        table.play("round")
        assert table.effects("Ada") == []


class TestConcentration:
    @pytest.mark.parametrize(
        "deed",
        ["Ada attack Bo", "Ada cast Gust", "Ada followup attack Bo", "damage Ada 8 dice 1 1"],
    )
    def test_it_ends_when_the_caster_does_anything_else_or_falls(self, deed):
        table = casting("Mirage", "Gust")
        assert "Mirage ends" in table.play("Ada cast Mirage", deed).text

    @pytest.mark.parametrize("lull", ["Ada pass", "wait 1 day", "Ada roll wit", "damage Ada 3"])
    def test_it_survives_doing_nothing_a_roll_and_a_wound(self, lull):
        table = casting("Mirage")
        table.play("Ada cast Mirage", lull)
        assert table.effects("Ada") == ["Mirage"]

    def test_a_refused_command_does_not_end_it(self):
        table = casting("Mirage")
        table.play("Ada cast Mirage")
        table.refuse("Ada cast Gust")
        assert table.effects("Ada") == ["Mirage"]


class TestResurrection:
    def bereaved(self):
        table = duel({"skills": {"Resurrection": 1}, "traits": {"Extra Mana": 2}})
        table.play("damage Bo 12 13")
        return table

    def test_the_ticks_go_in_at_the_start_and_recover_until_the_roll(self):
        table = self.bereaved()
        table.play("Ada cast Resurrection Bo")
        assert table.play("odds Ada finish").success == "1/12"
        table.play("wait 5h")
        assert table.play("odds Ada finish").success == "1"

    def test_a_failure_ends_the_ritual_and_keeps_its_ticks(self):
        table = self.bereaved()
        table.play("Ada cast Resurrection Bo", "Ada finish dice 5 5")
        assert (table["Bo"].status, table["Ada"].ticks) == ("dead", 15)
        assert "no ritual" in table.refuse("Ada finish")

    def test_doing_anything_else_breaks_it(self):
        table = self.bereaved()
        table.play("add Wolf", "Ada cast Resurrection Bo", "Ada attack Wolf")
        assert "no ritual" in table.refuse("Ada finish")

    def test_it_may_be_finished_as_a_follow_up(self):
        table = self.bereaved()
        table.play("Ada cast Resurrection Bo", "Ada followup finish dice 6 6 6 6")
        assert table["Bo"].status == "down"

    def test_it_needs_someone_dead_for_under_thirty_days_from_start_to_finish(self):
        table = self.bereaved()
        assert "dead for under 30 days" in table.refuse("Ada cast Resurrection Ada")
        table.play("wait 29d 23h", "Ada cast Resurrection Bo", "wait 1h")
        assert "dead for under 30 days" in table.refuse("Ada finish")

    def test_an_extra_who_died_of_less_also_returns_a_point_from_death_and_then_heals(self):
        table = casting("Resurrection", bo={"role": "extra"})
        table.play("damage Bo 8 dice 1 1", "Ada cast Resurrection Bo", "Ada finish")
        assert (table["Bo"].status, table["Bo"].damage) == ("down", 19)
        table.play("wait 1 month")
        assert table["Bo"].status == "up"
