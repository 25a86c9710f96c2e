"""§2.2: initiative, attacks, follow-ups and knock back."""

import pytest

from tests.merge.people import ADA_FIRST, BO_FIRST, HIT, MISS, casting, duel, on_map, person
from tests.support import scene

QUICK, SLOW = "5 5", "4 5"


class TestInitiative:
    def test_it_is_a_shifted_reflexes_roll_made_afresh_each_round(self):
        table = duel({"reflexes": 3}, {"reflexes": 1})
        table.play("round dice 1 1 1 4")
        assert table.state.order == ("Bo", "Ada")
        table.play("round dice 1 1 3 4")
        assert table.state.order == ("Ada", "Bo")

    def test_a_tie_goes_to_the_higher_reflexes(self):
        table = duel(bo={"reflexes": 3})
        table.play("round dice 3 3 2 2 2")
        assert table.state.order == ("Bo", "Ada")

    def test_then_to_a_roll_off_without_the_wound_penalty(self):
        table = duel()
        table.play("damage Bo 4", "round dice 3 3 4 4 2 2 3 4")
        assert table.state.order == ("Bo", "Ada")

    def test_consciousness_rolls_come_first_and_the_fallen_roll_no_initiative(self):
        table = scene("merge", [person("Ada"), person("Bo")], [person("Cy")])
        table.play("damage Ada 8 dice 6 6", "damage Bo 8 dice 6 6", "round dice 1 1 6 6 6 6 1 1")
        assert (table["Ada"].status, table.state.order) == ("down", ("Bo", "Cy"))

    def test_a_round_is_five_seconds(self):
        table = duel()
        table.play("round", "round")
        assert table.state.clock == 10


class TestAttacks:
    def test_aim_and_the_weapons_skill_meet_reflexes_and_dodge(self):
        ada = {"aim": 4, "weapon": "Sword", "skills": {"Sword": 2, "Axe": 5}}
        table = duel(ada, {"reflexes": 3, "skills": {"Dodge": 5}})
        result = table.play("Ada attack Bo dice 1 2 3 4")
        assert (result.total, result.against) == (9, 15)

    @pytest.mark.parametrize(
        ("weapon", "plus"),
        [("unarmed", 0), ("Quarterstaff", 0), ("Sword", 1), ("Broadsword", 1), ("Shortsword", 1)],
    )
    def test_damage_is_the_weapons_dice_and_strength_less_armour(self, weapon, plus):
        table = duel({"weapon": weapon, "strength": 3}, {"armour": 2})
        table.play(f"Ada attack Bo dice {HIT} 4")
        assert table["Bo"].wounds == [4 + plus + 3 - 2]

    def test_a_hit_that_armour_stops_is_no_wound(self):
        table = duel(bo={"armour": "Plate"})
        assert table.play(f"Ada attack Bo dice {HIT} 1").success
        assert table["Bo"].wounds == []

    def test_the_consciousness_roll_comes_after_the_damage(self):
        table = duel()
        table.play(f"Ada attack Bo dice {HIT} 6 3 3")
        assert table["Bo"].status == "down"

    def test_someone_down_is_hit_without_a_roll_and_the_dead_not_at_all(self):
        table = duel()
        table.play("damage Bo 16 dice 1 1", "Ada attack Bo dice 2")
        assert table["Bo"].status == "dead"
        assert "dead" in table.refuse("Ada attack Bo")

    def test_no_one_attacks_themselves(self):
        assert "themselves" in duel().refuse("Ada attack Ada")

    def test_an_effect_named_like_a_weapon_leaves_its_skill_alone(self):
        table = duel({"weapon": "Sword", "skills": {"Sword": 3}})
        assert table.play("effect Ada Sword", f"Ada attack Bo dice {MISS}").total == 7


class TestFollowUps:
    def failed(self, table=None):
        table = table or duel({"weapon": "Sword"})
        table.play(ADA_FIRST, "Ada pass", f"Ada followup attack Bo dice {SLOW}")
        return table

    def test_a_reflexes_roll_over_eleven_earns_an_action_at_once(self):
        table = duel()
        table.play(ADA_FIRST, f"Ada attack Bo dice {MISS}")
        result = table.play(f"Ada followup attack Bo dice {QUICK} {HIT} 1")
        assert (result.success, result.total, table["Bo"].damage) == (True, 12, 3)
        assert table.state.turn == "Bo"

    def test_its_success_is_the_reflexes_roll_even_if_the_blow_misses(self):
        table = duel()
        table.play("Ada pass")
        assert table.play("odds Ada followup attack Bo").success == "1/6"
        assert table.play(f"Ada followup attack Bo dice {QUICK} {MISS}").success

    def test_it_comes_once_and_only_after_a_main_action(self):
        table = duel()
        table.play(ADA_FIRST)
        table.refuse("Ada followup attack Bo")
        table.play("Ada pass", f"Ada followup attack Bo dice {QUICK} {MISS}")
        table.refuse("Ada followup attack Bo")

    @pytest.mark.parametrize("between", ["Bo pass", BO_FIRST, "peace"])
    def test_it_is_too_late_once_another_acts_or_the_round_ends(self, between):
        table = duel()
        table.play(ADA_FIRST, "Ada pass", between)
        table.refuse("Ada followup attack Bo")

    def test_a_skipped_turn_a_roll_and_the_game_masters_word_are_no_acts(self):
        table = duel()
        table.play(ADA_FIRST, f"Ada attack Bo dice {HIT} 3", "Bo roll wit", "heal Bo 1")
        assert table.state.turn is None
        assert table.play(f"Ada followup attack Bo dice {QUICK} {MISS}").success

    def test_an_action_that_is_not_allowed_is_refused_before_the_roll(self):
        table = duel()
        table.play("Ada pass")
        assert "no rank" in table.refuse(f"Ada followup cast Gust dice {SLOW}")

    def test_a_failure_binds_the_next_main_action_with_its_target_and_weapon(self):
        table = self.failed()
        table.play("add Wolf", "round dice 6 6 1 1 1 1 1")
        for other in ["pass", "attack Wolf", "attack Bo with unarmed"]:
            assert "must now attack Bo with Sword" in table.refuse(f"Ada {other}")
        table.play(f"Ada attack Bo +1 dice {MISS}")
        assert table["Ada"].duty is None

    def test_a_duty_outlasts_a_knock_back(self):
        table = self.failed()
        table.play(f"Bo attack Ada dice {HIT} 3", ADA_FIRST, "Bo pass", ADA_FIRST)
        assert "must now" in table.refuse("Ada pass")

    def test_a_duty_holds_though_its_target_is_down(self):
        table = self.failed()
        table.play("damage Bo 8 dice 1 1", "round")
        assert "must now" in table.refuse("Ada pass")

    @pytest.mark.parametrize("change", ["damage Bo 20", "remove Bo", "bench Bo", "take Ada Sword"])
    def test_a_duty_lapses_when_it_has_become_impossible(self, change):
        table = self.failed()
        table.play(change, "round", "set turn Ada")
        assert "lapses" in table.play("Ada pass").text

    def test_a_duty_lapses_when_its_target_has_gone_out_of_reach(self):
        table = self.failed(on_map([(person("Ada"), (1, 1))], [(person("Bo"), (2, 1))]))
        table.play("Bo move 9,1", ADA_FIRST)
        assert "lapses" in table.play("Ada pass").text

    @pytest.mark.parametrize("release", ["peace", "set Ada duty none"])
    def test_peace_or_the_game_master_lifts_a_duty(self, release):
        table = self.failed()
        table.play(release)
        assert table["Ada"].duty is None

    def test_outside_rounds_it_follows_ones_own_action_and_still_binds(self):
        table = casting("Force Bolt")
        table.play("Ada pass", f"Ada followup cast Force Bolt Bo Bo dice {SLOW}")
        assert table["Ada"].ticks == 0
        table.refuse("Ada cast Force Bolt Bo")
        table.play("Ada cast Force Bolt Bo Bo")


class TestKnockBack:
    def test_it_takes_more_than_health_and_will_in_one_round(self):
        table = duel()
        table.play(ADA_FIRST, "damage Bo 2 2", ADA_FIRST, "heal Bo 4", "damage Bo 4")
        assert not table["Bo"].knocked_back
        table.play("damage Bo 1")
        assert table["Bo"].knocked_back

    def test_someone_yet_to_act_loses_this_rounds_turn_and_its_follow_up(self):
        table = duel()
        table.play(ADA_FIRST, "damage Bo 5")
        assert "Bo loses the turn" in table.play("Ada pass").text
        assert (table.state.turn, table["Bo"].knocked_back) == (None, False)
        table.refuse("Bo followup attack Ada")

    def test_someone_who_has_acted_keeps_that_follow_up_and_loses_the_next_turn(self):
        table = duel()
        table.play(ADA_FIRST, "Ada pass", "damage Ada 5")
        table.play(f"Ada followup attack Bo dice 6 6 {MISS}", ADA_FIRST)
        assert table.state.turn == "Bo"

    def test_it_happens_at_most_once_a_round(self):
        table = duel(bo={"health": 4, "will": 4})
        table.play(ADA_FIRST, "damage Bo 9", "Ada pass", "damage Bo 9", BO_FIRST)
        assert table.state.turn == "Bo"

    def test_it_applies_only_between_round_and_peace(self):
        table = duel()
        table.play("damage Bo 5")
        assert not table["Bo"].knocked_back
        table.play("heal Bo 5", ADA_FIRST, "damage Bo 5", "peace")
        assert not table["Bo"].knocked_back
