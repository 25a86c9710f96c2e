import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.serving import PATIENCE, serving

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# Chromium logs every refusal of the rules, and a connection that a test has cut.
EXPECTED = ("status of 422", "net::ERR_")


@pytest.fixture
def serve():
    with ExitStack() as servers:
        yield lambda *sources: servers.enter_context(serving(*sources))


@pytest.fixture
def cave(serve):
    return serve("cave")


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("There is no Chromium on PATH.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(chromium, serve):
    """Opens pages, and fails the test if one logs an error, as a breach of the policy does."""
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and not any(each in message.text for each in EXPECTED):
            errors.append(message.text)

    def open_page(url, *, phone=False):
        context = chromium.new_context(**PHONE if phone else LAPTOP)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", note)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        contexts.append(context)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
