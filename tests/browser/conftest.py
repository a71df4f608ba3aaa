import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import QUIET, Notebook, find_browser, running_lab

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not (path := find_browser(playwright)):
            notice = (
                "NO BROWSER, so the boards were not tested. Install Chromium, "
                "or set PBGAMES_BROWSER to the path of one."
            )
            (pytest.fail if os.environ.get("PBGAMES_REQUIRE_BROWSER") else pytest.skip)(notice)
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    with running_lab(home) as address:
        yield address, home / "work"


@pytest.fixture(scope="session")
def window(browser, server):
    window = Notebook(browser, *server)
    yield window
    window.close()


@pytest.fixture
def notebook(window):
    """Fails the test on a script error, a request to the internet, or a callback's exception."""
    for folder in window.folder.rglob(".autosaves"):
        shutil.rmtree(folder, ignore_errors=True)
    window.problems.clear()
    window.table = window.page.locator(".pb-table").first
    # With no graphics card, gliding pieces take most of a test's time. A few tests turn it on.
    window.page.emulate_media(reduced_motion="reduce")
    yield window
    trouble = window.page.locator(".pb-trouble:visible").all_inner_texts()
    assert not window.problems + trouble
