"""The console in real Chromium."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import missing_tool

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

pytest.register_assert_rewrite("tests.console.browser.steps")
expect.set_options(timeout=30_000)


# Playwright keeps an event loop running, which must be gone before any async test.
@pytest.fixture(scope="package")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or missing_tool("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def sign_in(browser, console):
    """Opens a window with cookies of its own, and signs in with that Api's key."""
    with ExitStack() as stack:

        def sign_in(api):
            page = stack.enter_context(browser.new_context(base_url=console.url)).new_page()
            page.goto("/")
            page.get_by_label("API key").fill(api.key)
            with page.expect_navigation():
                page.keyboard.press("Enter")
            return page

        yield sign_in


@pytest.fixture
def page(sign_in, api):
    return sign_in(api)


@pytest.fixture
def colleague(sign_in, api):
    return sign_in(api.new_key("operator"))
