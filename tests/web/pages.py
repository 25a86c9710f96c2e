"""What people do on the table's page, and what they look at."""

from playwright.sync_api import expect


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
