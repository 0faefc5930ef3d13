"""The console in real Chromium."""

import shutil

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


@pytest.fixture(scope="package")
def windows(browser, console):
    """Two, with cookies of their own. Tests share them, since opening one is slow."""
    return [browser.new_context(base_url=console.url).new_page() for _ in range(2)]


@pytest.fixture
def sign_in(windows):
    """Signs in with that Api's key, in a window that the test has not used yet."""
    unused = iter(windows)

    def sign_in(api):
        page = next(unused)
        page.context.clear_cookies()
        page.goto("/")
        page.get_by_label("API key").fill(api.key)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        return page

    return sign_in


@pytest.fixture
def page(sign_in, api):
    return sign_in(api)


@pytest.fixture
def colleague(sign_in, api):
    return sign_in(api.new_key("operator"))
