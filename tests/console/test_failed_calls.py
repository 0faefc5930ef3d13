from regulars.v1.workspace_pb2 import UpdateWorkspaceRequest
from tests.support import eventually

LATEX = "I'm allergic to latex"


def test_a_failed_call_is_listed_with_its_cause_until_it_is_remembered(owner, api, model):
    model.fail(429)
    api.remember(LATEX, call_id="call-17")
    page = owner.open("/failures")
    assert "call-17" in page.text and "rate limit" in page.text
    model.reset()
    api.remember(LATEX, call_id="call-17")
    assert "No failed calls" in owner.open("/failures").text


def test_waiting_calls_are_listed_apart_and_retried_singly_or_together(owner, visit, api, model):
    model.fail(401, times=20)
    api.workspace.UpdateWorkspace(UpdateWorkspaceRequest(queue_calls=False))
    api.remember(LATEX, call_id="lost")
    assert "The queue is off" in owner.open("/failures").text
    api.workspace.UpdateWorkspace(UpdateWorkspaceRequest(queue_calls=True))
    api.remember(LATEX, call_id="first")
    api.remember(LATEX, call_id="deferred", defer=True)
    api.remember(LATEX, call_id="other", caller="+34611222333")
    model.reset()

    page = owner.open("/failures")
    assert page.all("#waiting code") == ["other", "deferred", "first"]
    assert page.all("#not-kept code") == ["lost"] and page.all("#not-kept button") == []
    assert "holds 3 calls" in page.text and "Not tried yet" in page.text and "1970" not in page.text
    assert visit(api.new_key("owner", ["read"])).open("/failures").all("main button") == []
    limited = visit(api.new_key("owner", agents=["clinic"])).open("/failures")
    assert "The queue is" not in limited.text

    assert "Trying 1 call" in page.submit("Retry now").text
    eventually(lambda: owner.open("/failures").all("#waiting code") == ["deferred", "first"])
    assert "Trying 2 calls" in page.submit("Retry all now").text
    eventually(lambda: owner.open("/failures").all("main code") == ["lost"])
