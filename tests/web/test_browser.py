"""A game master on a laptop and a player on a phone, side by side in Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import CASES
from tests.web.pages import card, command, press, sit, target

DUELS = {"merge": ("briane", "orc"), "rptools": ("warrior", "ghoul"), "daro": ("brand", "hild")}
PACKS = Path(__file__).parents[2] / "examples" / "packs"
MARKUP = "<img src=x onerror=alert(1)>"


def fits_its_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def duel(folder, ruleset):
    path = folder / "duel.toml"
    entries = [
        f"[[combatants]]\nsheet = '{CASES / ruleset / sheet}.toml'\nside = '{side}'\n"
        for sheet, side in zip(DUELS[ruleset], ["party", "foes"], strict=True)
    ]
    path.write_text("".join(entries))
    return path


@pytest.mark.parametrize("ruleset", DUELS)
def test_a_fight_is_played_to_its_end_by_clicks_and_taps(ruleset, serve, visit, tmp_path):
    table, (hero, foe) = serve(duel(tmp_path, ruleset)), map(str.title, DUELS[ruleset])
    gm, phone = visit(table.venue.gm_url), sit(visit, table, "Sam", hero)
    expect(target(phone, foe)).to_contain_text("chance unknown")
    press(gm, f"Reveal {foe}")
    expect(target(phone, foe)).to_contain_text("%")
    assert target(phone, foe).inner_text() == target(gm, foe).inner_text()

    entries, taps = gm.locator("#entries .entry"), 0
    state = table.gm.state
    while all(who["status"] == "up" for who in state["combatants"].values()):
        so_far = entries.count()
        if state["turn"] == hero:
            expect(phone.locator("#turn")).to_contain_text(f"Round {state['round']} Your turn")
            # Two taps on one spot within 0.4 s are a double tap, which acts once.
            phone.locator("#turn").tap()
            target(phone, foe).tap()
            taps += 1
        else:
            gm.locator("#auto" if state["turn"] else "#round").click()
        expect(entries).to_have_count(so_far + 1)
        state = table.gm.state

    assert taps
    for page in (gm, phone):
        expect(page.locator(".card.down, .card.dead")).to_have_count(1)
    press(gm, "Undo")
    expect(phone.locator(".card.down, .card.dead")).to_have_count(0)
    assert fits_its_screen(phone)


def test_real_dice_are_asked_for_marked_and_opened_in_the_log(cave, visit):
    gm, phone = visit(cave.venue.gm_url), sit(visit, cave, "Sam", "Briane")
    phone.get_by_label("Real dice").check()
    target(phone, "Zackax").tap()
    for asked, kept, faces in [("attack", "", "6 7"), ("from 1 to 6", "6 7 ", "6 6")]:
        expect(phone.locator("#dice")).to_contain_text(asked)
        expect(phone.get_by_label("The faces")).to_have_value(kept)
        phone.get_by_label("The faces").fill(faces)
        press(phone, "Enter")
    expect(phone.locator("#dice")).to_contain_text("damage")
    press(phone, "Roll for me")
    press(gm, "18 typed", "#log")
    expect(gm.locator("#log .working:visible")).to_contain_text("6 6 Aim +3 Broadsword +3")

    press(gm, "Players")
    gm.get_by_label("Players may type").uncheck()
    expect(phone.get_by_label("Real dice")).to_be_hidden()


def test_doubles_that_roll_over_keep_their_first_faces(serve, visit, tmp_path):
    phone = sit(visit, serve(duel(tmp_path, "daro")), "Sam", "Brand")
    phone.get_by_label("Real dice").check()
    target(phone, "Hild").tap()
    phone.get_by_label("The faces").fill("3 3")
    press(phone, "Enter")
    expect(phone.locator("#dice .notice")).to_contain_text("3 3 so far, and the roll goes on")
    expect(phone.get_by_role("button", name="Roll for me")).to_have_count(0)
    phone.keyboard.type("4 1\n")
    press(phone, "Roll the rest")
    expect(phone.locator("#latest")).to_contain_text("11 typed")


def test_a_player_follows_up_by_a_tap_and_the_game_master_lets_the_party_rest(cave, visit):
    gm, phone = visit(cave.venue.gm_url), sit(visit, cave, "Sam", "Briane")
    for line in ("round", "set turn Briane", "Briane attack Orc 1 dice 1 1 6 6"):
        cave.gm.play(line)
    expect(phone.get_by_role("button", name="Followup", exact=True)).to_be_visible()
    target(phone, "Orc 2").tap()
    expect(gm.locator("#log")).to_contain_text("Briane tries a follow-up")

    for line in ("peace", "damage Briane 1"):
        cave.gm.play(line)
    expect(phone.locator("#actor")).to_contain_text("1 damage")
    press(gm, "Scene")
    gm.get_by_label("Let time pass").fill("a month")
    press(gm, "Wait")
    expect(phone.locator("#actor")).to_contain_text("unhurt")


def test_a_double_click_acts_once(cave, visit):
    gm = visit(cave.venue.gm_url)
    gm.get_by_role("button", name="Start a fight").dblclick(delay=200)
    command(gm, "Briane note Ready")
    assert cave.gm.state["round"] == 1


def test_a_click_survives_a_change_between_press_and_release(cave, visit):
    gm = visit(cave.venue.gm_url)
    gm.get_by_role("button", name="Reveal Zackax").hover()
    gm.mouse.down()
    cave.gm.play("damage Orc 2 1")
    expect(card(gm, "Orc 2")).to_contain_text("1 damage")
    gm.mouse.up()
    expect(gm.get_by_role("button", name="Veil Zackax")).to_be_visible()


def test_a_packs_content_can_be_built_with_used_and_looked_up(cave, visit):
    gm, phone = visit(cave.venue.gm_url), sit(visit, cave, "Sam")
    expect(gm.locator(".card")).to_have_count(6)
    press(gm, "Scene", "header")
    gm.get_by_label("A pack's file").fill(str(PACKS / "merge.toml"))
    press(gm, "Load")
    expect(gm.locator("#entries")).to_contain_text("Homebrew changes the creatures, races")

    press(phone, "Build a new character")
    phone.get_by_label("Name", exact=True).fill("Mire")
    phone.get_by_label("Fenfolk").check()
    phone.get_by_label("Add to Skills").select_option("Marsh Gas")
    press(phone, "Join the party")
    expect(gm.locator("#entries")).to_contain_text("Race: Fenfolk")
    press(phone, "Cast")
    expect(phone.locator(".means")).to_have_text("Marsh Gas")
    press(phone, "Rules")
    phone.get_by_label("Search the rules").fill("fire bolt")
    expect(phone.locator("#panel")).to_contain_text("Fire comes hard in the damp.")


def test_loot_can_be_used_as_soon_as_it_is_given(cave, visit):
    phone = sit(visit, cave, "Sam", "Briane")
    press(phone, "Other…")
    press(phone, "Sheet", "#actor")
    expect(phone.locator("#panel")).to_contain_text("Money")
    cave.gm.play("give Briane Chain")
    expect(phone.locator("#panel")).to_contain_text("Chain")
    press(phone, "Close")
    press(phone, "Equip")
    target(phone, "Chain").tap()
    expect(phone.locator("#latest")).to_contain_text("Briane equips Chain")


def test_from_the_start_page_a_player_builds_a_character_and_meets_a_creature(serve, visit):
    table = serve()
    gm = visit(table.venue.gm_url)
    assert "setting up" in table.client(table.venue.join_token).get("/play").text
    gm.locator('[data-source="merge"]').click()
    press(gm, "Add someone")
    press(gm, "Orc", "#panel")
    press(gm, "Add to the scene")

    phone = sit(visit, table, "Sam")
    press(phone, "Build a new character")
    phone.get_by_label("Name", exact=True).fill("Kit")
    for stat in ("Aim", "Will", "Strength"):
        phone.get_by_label(stat, exact=True).fill("5")
    expect(phone.locator("#panel footer")).to_contain_text(re.compile(r"spent, \d+ over"))
    expect(phone.locator(".problems li")).to_have_count(1)
    for stat in ("Will", "Strength"):
        phone.get_by_label(stat, exact=True).fill("2")
    phone.get_by_label("Add to Skills").select_option("Dodge")
    expect(phone.locator(".problems li")).to_have_count(0)
    press(phone, "Join the party")
    expect(target(phone, "Orc")).to_be_visible()
    expect(card(gm, "Kit")).to_contain_text("Sam")
    assert table.gm.state["combatants"]["Kit"]["skills"] == {"Dodge": 1}


def test_a_character_is_lent_to_another_player(cave, visit):
    cave.player("Jo", "Amnesh")
    gm, phone = visit(cave.venue.gm_url), sit(visit, cave, "Sam", "Briane")
    press(gm, "Players")
    expect(gm.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    gm.get_by_label("Who plays Amnesh").select_option("Sam")
    press(phone, "Act for Amnesh")
    command(phone, "Amnesh pass")
    expect(gm.locator("#entries")).to_contain_text("Sam: Amnesh pass")


def test_a_phone_that_slept_catches_up(cave, visit):
    phone = sit(visit, cave, "Sam", "Briane")
    cave.gm.play("Amnesh pass")
    expect(phone.locator("#entries")).to_contain_text("Amnesh passes.")
    phone.route("**/api/events*", lambda route: route.abort())
    phone.evaluate("dispatchEvent(new Event('online'))")
    expect(phone.locator("#offline")).to_be_visible()
    cave.gm.play("undo", "damage Briane 3")
    phone.unroute("**/api/events*")
    expect(phone.locator("#entries .entry")).to_have_text([re.compile("Briane takes a wound")])
    expect(phone.locator("#offline")).to_be_hidden()


def test_a_tap_whose_answer_is_lost_is_sent_again_and_acts_once(cave, visit):
    phone = sit(visit, cave, "Sam", "Briane")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.route("**/api/commands*", lose_the_answer, times=1)
    command(phone, "roll 1d6")
    assert len(cave.gm.get("/api/log").json()["entries"]) == 1


def test_names_and_notes_stay_text(cave, visit):
    cave.gm.play(f'add Orc side party as "{MARKUP}"', f"note {MARKUP}", f'"{MARKUP}" note {MARKUP}')
    gm, _ = visit(cave.venue.gm_url), sit(visit, cave, MARKUP, "Briane")
    expect(card(gm, "Briane")).to_contain_text(MARKUP)
    press(gm, f"Edit {MARKUP}")
    expect(gm.locator("#panel .prose")).to_contain_text(MARKUP)
    with gm.expect_popup() as printed:
        gm.get_by_role("link", name="Sheet to print").click()
    expect(printed.value.locator("h1")).to_have_text(MARKUP)
    expect(gm.locator('img[src="x"]')).to_have_count(0)


def test_the_rules_the_odds_and_the_forecast_are_a_click_away(cave, visit):
    gm = visit(cave.venue.gm_url)
    expect(gm.locator(".card")).to_have_count(6)
    for tool, shown in [
        ("Dice", "16.67%"),
        ("How deadly?", "Ends down"),
        ("Scene", "tracked the mage"),
        ("More", "Corrections"),
        ("Rules", "Spells"),
    ]:
        gm.keyboard.press("Escape")
        press(gm, tool, "header")
        expect(gm.locator("#panel")).to_contain_text(shown)
    gm.get_by_label("Search the rules").fill("fire bolt")
    expect(gm.locator("#panel h3")).to_have_text(["Fire Bolt"])


def test_the_command_line_offers_words_shows_the_chance_and_tells_of_a_refusal(cave, visit):
    gm = visit(cave.venue.gm_url)
    gm.get_by_label("Command", exact=True).fill("Briane attack Z")
    press(gm, "Zackax", "#completions")
    expect(gm.locator("#preview")).to_contain_text("%")
    gm.keyboard.type("with Banana\n")
    expect(gm.locator("#toast")).to_contain_text('no weapon "Banana"')
