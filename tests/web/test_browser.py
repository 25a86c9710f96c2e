"""A game master on a laptop and a player on a phone, side by side in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import CASES

DUELS = {"merge": ("briane", "orc"), "rptools": ("warrior", "ghoul"), "daro": ("brand", "hild")}
MARKUP = "<img src=x onerror=alert(1)>"


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def command(page, line):
    page.get_by_label("Command", exact=True).fill(line)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Command", exact=True)).to_have_value("")


def sit(visit, table, name, character=None):
    phone = visit(table.venue.join_url, phone=True)
    phone.get_by_label("Your name").fill(name)
    press(phone, "Join")
    if character:
        press(phone, character, "#panel")
        expect(phone.locator("#actor")).to_contain_text(character)
    return phone


def target(page, name):
    return page.locator("#act:not([aria-busy]) .go").filter(has_text=name)


def card(page, name):
    return page.locator(f'.card[data-name="{name}"]')


def point(page, x, y):
    """Where a square's centre is within the board."""
    board = page.locator("#board")
    expect(board).to_be_visible()
    size = board.bounding_box()["width"] / float(board.get_attribute("viewBox").split()[2])
    return {"x": (x + 0.5) * size, "y": (y + 0.5) * size}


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


def test_the_map_works_by_touch_keyboard_and_mouse(serve, visit):
    table = serve(CASES / "rptools" / "hall.toml")
    gm, phone = visit(table.venue.gm_url), sit(visit, table, "Sam", "Warrior")

    press(phone, "Move")
    expect(phone.locator("#aims")).to_contain_text("Pick a marked cell")
    phone.locator("#board").tap(position=point(phone, 2, 1))
    target(phone, "Move: 2,1").tap()
    expect(gm.locator("#entries")).to_contain_text("Warrior moves to 2,1.")

    press(gm, "Place")
    gm.locator("#board").focus()
    gm.locator("#board").hover(position=point(gm, 2, 1))
    gm.keyboard.press("ArrowLeft")
    expect(gm.locator("#map-status")).to_contain_text("1,1: floor")
    gm.keyboard.press("Enter")
    expect(gm.locator("#entries")).to_contain_text("Warrior's place is now 1,1.")

    press(gm, "Wall")
    board = gm.locator("#board")
    board.drag_to(board, source_position=point(gm, 8, 3), target_position=point(gm, 8, 6))
    expect(gm.locator("#entries")).to_contain_text("wall at 8,3 8,4 8,5 8,6")
    press(gm, "Door")
    board.click(position=point(gm, 8, 4))
    expect(gm.locator("#board .door")).to_have_count(1)

    ghoul = phone.locator('.token[data-name="Ghoul"]')
    expect(ghoul).to_have_count(1)
    press(gm, "Edit Ghoul")
    gm.get_by_label("Hidden from players").check()
    expect(ghoul).to_have_count(0)


def test_a_hex_is_picked_where_it_is_drawn(cave, visit):
    cave.gm.play("map hex 9 7")
    gm = visit(cave.venue.gm_url)
    expect(gm.locator(".token")).to_have_count(6)
    for name, who in cave.gm.state["combatants"].items():
        gm.locator(f'.token[data-name="{name}"]').hover()
        expect(gm.locator("#map-status")).to_contain_text("{},{}: {}".format(*who["at"], name))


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
