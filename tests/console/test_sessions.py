import pytest

from regulars.v1 import workspace_pb2
from regulars_console.web.sessions import IDLE_SECONDS, LIFE_SECONDS, SESSIONS_A_KEY, Sessions

NEW_FACT = {"caller.number": "+34600123456", "category": "allergies", "value": "Latex"}


@pytest.mark.parametrize("key", ["", "wrong-key", "clé-ñ", "two\nlines", "x" * 50_000], ids=len)
def test_a_wrong_key_is_refused_beside_its_field_and_not_echoed(visit, key):
    page = visit().sign_in(key)
    assert page.status == 401
    assert "isn’t valid" in page.error_beside("key")
    assert page.value("key") == ""


def test_a_key_pasted_with_spaces_signs_in(visit, api):
    assert visit().sign_in(f" {api.key}\n").path == "/home"


def test_a_runtime_key_is_told_which_key_to_use(visit, api):
    assert "viewer, operator or owner" in visit().sign_in(api.new_key("runtime").key).text


def test_the_cookie_is_out_of_scripts_reach_and_holds_no_key(visit, api):
    [redirect] = visit().sign_in(api.key).response.history
    cookie = redirect.headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie
    assert api.key not in cookie


def test_signing_out_ends_the_session_for_a_copy_of_its_cookie_too(visit, owner):
    copy = visit()
    copy.http.cookies.update(owner.http.cookies)
    assert copy.open("/contacts").path == "/contacts"
    assert owner.open("/contacts").submit("Sign out").path == "/"
    assert copy.open("/contacts").path == "/"


def test_revoking_a_key_signs_its_holder_out_at_once(visit, api):
    colleague = api.new_key("owner")
    visitor = visit(colleague)
    key = colleague.workspace.GetWorkspace(workspace_pb2.GetWorkspaceRequest()).key
    api.workspace.RevokeKey(workspace_pb2.RevokeKeyRequest(id=key.id))
    page = visitor.open("/contacts")
    assert page.path == "/" and "signed out" in page.text


def test_signing_in_leads_to_the_page_that_was_asked_for(visit, api):
    assert (
        visit().open("/agents/clinic").submit("Sign in", {"key": api.key}).path == "/agents/clinic"
    )


@pytest.mark.parametrize("wanted", ["//other.invalid", "/\\other.invalid", "https://other.invalid"])
def test_signing_in_never_leads_to_another_site(visit, api, wanted):
    page = visit().open(f"/?next={wanted}")
    page = page.submit("Sign in", {"key": api.key}, follow_redirects=False)
    assert page.response.headers["location"] == "/home"


@pytest.mark.parametrize(
    ("fields", "headers"),
    [
        ({"token": None}, {}),
        ({"token": "señuelo"}, {}),
        ({}, {"Origin": "http://127.0.0.1:1"}),
        ({}, {"Origin": "null"}),
        ({}, {"Sec-Fetch-Site": "same-site"}),
        ({}, {"Sec-Fetch-Site": "cross-site"}),
    ],
)
def test_a_form_from_elsewhere_changes_nothing(visit, owner, api, fields, headers):
    added = owner.open("/new-entry").submit("Add to memory", NEW_FACT | fields, headers=headers)
    left = owner.open("/contacts").submit("Sign out", fields, headers=headers)
    entered = visit().open("/").submit("Sign in", {"key": api.key} | fields, headers=headers)
    assert (added.status, left.status, entered.status) == (403, 403, 403)
    assert api.values() == []
    assert owner.open("/contacts").path == "/contacts"


@pytest.mark.parametrize("path", ["/", "/contacts", "/nowhere"])
def test_pages_are_never_stored_framed_or_scripted(owner, path):
    headers = owner.http.get(path, follow_redirects=False).headers
    assert headers["cache-control"] == "no-store"
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "frame-ancestors 'none'" in headers["content-security-policy"]


def test_a_session_ends_when_idle_and_when_old():
    now = 0
    sessions = Sessions(lambda: now)
    idle, busy = sessions.start("key", "/"), sessions.start("key", "/")
    for now in range(0, LIFE_SECONDS, IDLE_SECONDS // 2):  # noqa: B007
        assert sessions.find(busy)
    assert not sessions.find(idle)
    now = LIFE_SECONDS
    assert not sessions.find(busy)


def test_many_sign_ins_displace_only_that_keys_sessions():
    sessions = Sessions()
    other, first = sessions.start("other", "/"), sessions.start("key", "/")
    for _ in range(SESSIONS_A_KEY):
        sessions.start("key", "/")
    assert sessions.find(other) and not sessions.find(first)


def test_a_form_that_arrives_without_the_cookie_does_not_remove_it(visit):
    for path in ("/contacts", "/sign-out"):
        page = visit().post(path, {}, follow_redirects=False)
        assert page.status == 303 and "set-cookie" not in page.response.headers
