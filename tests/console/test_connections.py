from regulars.v1.webhook_pb2 import CreateWebhookRequest
from tests.platforms.stand_ins import SECRET, Call, Retell, Vapi
from tests.support import eventually, free_port


def test_each_connection_shows_its_last_request_and_the_result(owner, visit, api):
    assert "No connections" in owner.open("/connections").text
    vapi, retell = Vapi(api), Retell(api)
    assert owner.open("/connections").all("#connections .tag") == ["Waiting", "Waiting"]
    vapi.inbound(Call())
    retell.inbound(Call(), secret="another")
    eventually(
        lambda: owner.open("/connections").all("#connections .tag") == ["Working", "Failing"]
    )
    text = owner.open("/connections").text
    assert "inbound call: answered with 0 facts" in text and "does not match" in text
    assert vapi.url in text and SECRET not in text and "600123456" not in text
    stranger = visit(api.new_key("owner", agents=["other"]))
    assert "No connections" in stranger.open("/connections").text


def test_a_webhook_shows_why_it_is_behind(owner, api):
    url = f"http://127.0.0.1:{free_port()}/a-secret-path"
    api.webhooks.CreateWebhook(CreateWebhookRequest(url=url))
    api.write("allergies", "Latex")
    eventually(lambda: owner.open("/connections").all("#webhooks .tag") == ["Failing"])
    text = owner.open("/connections").text
    assert "1 change behind" in text and "the connection failed" in text and "a-secret" not in text
