"""The map in Chromium."""

from playwright.sync_api import expect

from tests.support import CASES
from tests.web.pages import press, sit, target


def point(page, x, y):
    """Where a square's centre is within the board."""
    board = page.locator("#board")
    expect(board).to_be_visible()
    size = board.bounding_box()["width"] / float(board.get_attribute("viewBox").split()[2])
    return {"x": (x + 0.5) * size, "y": (y + 0.5) * size}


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


def test_a_cell_stays_picked_when_the_answer_about_its_action_comes_late(serve, visit):
    phone, held = sit(visit, serve(CASES / "rptools" / "hall.toml"), "Sam", "Warrior"), []
    press(phone, "Move")
    expect(phone.locator("#act:not([aria-busy]) #aims")).to_contain_text("Pick a marked cell")
    phone.route("**/api/aims*", lambda route: held.append(route), times=1)
    with phone.expect_request("**/api/aims*"):
        phone.get_by_role("button", name="Move", exact=True).press("Enter")
    phone.locator("#board").tap(position=point(phone, 2, 1))
    expect(phone.locator("#act[aria-busy] .pending")).to_be_visible()
    held[0].continue_()
    expect(target(phone, "Move: 2,1")).to_be_visible()


def test_the_cursor_keeps_up_with_the_map_and_is_left_behind_with_it(serve, visit):
    table = serve(CASES / "rptools" / "hall.toml")
    gm = visit(table.venue.gm_url)
    gm.locator("#board").hover(position=point(gm, 8, 3))
    table.gm.play("door 8,3")
    expect(gm.locator("#map-status")).to_contain_text("8,3: shut door")
    gm.mouse.move(0, 0)
    table.gm.play("scene crypt")
    expect(gm.locator("#board .cursor")).to_have_count(0)


def test_a_hex_is_picked_where_it_is_drawn(cave, visit):
    cave.gm.play("map hex 9 7")
    gm = visit(cave.venue.gm_url)
    expect(gm.locator(".token")).to_have_count(6)
    for name, who in cave.gm.state["combatants"].items():
        gm.locator(f'.token[data-name="{name}"]').hover()
        expect(gm.locator("#map-status")).to_contain_text("{},{}: {}".format(*who["at"], name))
