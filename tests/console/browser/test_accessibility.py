"""Labels, contrast, narrow screens and use by keyboard."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.console import sample
from tests.support.scripted_model import add

AUDIT = (Path(__file__).parent / "audit.js").read_text()


def tab_to(page, name):
    for _ in range(60):
        page.keyboard.press("Tab")
        focused = (
            "(({labels, innerText}) => labels?.[0]?.innerText ?? innerText)(document.activeElement)"
        )
        if page.evaluate(focused).strip() == name:
            return
    pytest.fail(f"Tab never reaches {name!r}")


def press(page, name):
    tab_to(page, name)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_fact_is_corrected_and_its_line_reset_by_keyboard_alone(page, api):
    api.write("allergies", "Latex")
    page.goto("/contacts")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the page")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.get_by_role("main")).to_be_focused()
    press(page, "+34600123456")
    press(page, "Latex")
    tab_to(page, "Correct it")
    page.keyboard.press("End")
    page.keyboard.type(" gloves")
    press(page, "Save the correction")
    assert api.values() == ["Latex gloves"]

    press(page, "+34600123456")
    press(page, "Reset…")
    tab_to(page, "Reason")
    page.keyboard.type("Asked to be forgotten")
    press(page, "Continue")
    tab_to(page, "I understand that this can’t be undone")
    page.keyboard.press("Space")
    press(page, "Erase for good")
    expect(page.get_by_role("heading", name="Receipt")).to_be_visible()
    assert api.values() == []


def test_a_policy_is_edited_tried_and_published(page, api, model):
    page.goto("/agents/clinic/edit/team")
    page.get_by_label("Add categories").fill("pets")
    page.get_by_role("button", name="Add and set details").click()
    page.get_by_role("group", name="pets").last.get_by_label("Always recalled").check()
    page.get_by_label("Extraction model").fill("small")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Extraction model")).to_be_focused()
    expect(page.get_by_label("Extraction model")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Extraction model").fill("")
    page.keyboard.press("Enter")

    page.get_by_role("link", name="Try a call").click()
    page.get_by_role("button", name="Start the call").click()
    page.get_by_label("The caller says").fill("I have a dog")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Recalled for this turn")).to_be_visible()
    model.reply([add("pets", "Has a dog", "I have a dog")])
    page.get_by_role("button", name="Hang up and remember").click()
    expect(page.get_by_text("Has a dog")).to_be_visible()
    assert page.evaluate(AUDIT) == []

    page.get_by_role("link", name="The team draft").click()
    page.get_by_role("link", name="Review and publish").click()
    expect(page.get_by_text("pets (always recalled)")).to_be_visible()
    page.get_by_role("button", name="Publish 1 change").click()
    expect(page.get_by_role("status")).to_contain_text("Published")


def test_every_page_fits_a_phone_with_labels_and_contrast_in_light_and_dark(
    page, browser, console, visit, api, model
):
    sample.fill(api, model)
    api.write("w" * 200, "W" * 300, caller=sample.ANA)
    crawler = visit()
    for cookie in page.context.cookies():
        crawler.http.cookies.set(cookie["name"], cookie["value"])
    # Of pages with one title, the longest shows the most.
    crawled = sorted(crawler.every_page(), key=lambda each: len(each.text))
    urls = {each.all("title")[0]: str(each.response.url) for each in crawled}
    assert len(urls) > 15

    complaints, asked = [], []
    signed_in = page.context.storage_state()
    with browser.new_page(storage_state=signed_in, viewport={"width": 320, "height": 640}) as phone:
        phone.on("console", lambda message: complaints.append(message.text))
        phone.on("request", lambda request: asked.append(request.url))
        for title, url in urls.items():
            phone.goto(url)
            assert phone.title() == title
            for scheme in ("light", "dark"):
                phone.emulate_media(color_scheme=scheme)
                assert phone.evaluate(AUDIT) == [], (title, scheme)
    assert complaints == []
    assert all(url.startswith(f"{console.url}/") for url in asked)
