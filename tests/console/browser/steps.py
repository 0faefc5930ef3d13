"""What a supervisor does and sees. Pages have no scripts, so one that has loaded is final."""

from playwright.sync_api import expect

from tests.support.api import NUMBER


def press(page, name, within=None):
    with page.expect_navigation():
        (within or page).get_by_role("button", name=name, exact=True).click()


def follow(page, *names, within=None):
    for name in names:
        with page.expect_navigation():
            (within or page).get_by_role("link", name=name, exact=True).first.click()


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def shown(page):
    return texts(page, "main")[0]


def notice(page):
    return " ".join(texts(page, "[role=status]"))


def row(page, text):
    return page.locator("main li").filter(has_text=text)


def open_contact(page, name=NUMBER):
    page.goto("/contacts")
    follow(page, name)


def error_beside(control):
    """The message of a control that is marked, has the focus and is in view."""
    expect(control).to_have_attribute("aria-invalid", "true")
    expect(control).to_be_focused()
    message = control.page.locator(f'[id="{control.get_attribute("aria-describedby")}"]')
    expect(control).to_be_in_viewport()
    expect(message).to_be_in_viewport()
    return message.inner_text()
