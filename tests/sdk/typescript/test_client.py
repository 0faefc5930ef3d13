"""Connecting, the typed clients, and what plain JavaScript can get wrong."""

import json
import re

from tests.process.test_network import certificate  # noqa: F401
from tests.sdk.programs import ALLERGY, NUMBER
from tests.sdk.shared.driver import Driver
from tests.sdk.typescript.project import PACKAGE, evaluate


def results(project, env, *expressions):
    """What each gives or throws, with `env` as the environment."""
    tries = ", ".join(f"async () => {expression}" for expression in expressions)
    source = f"""
        import {{ Client }} from "regulars";
        const results = [];
        for (const each of [{tries}]) results.push(await each().catch(String));
        console.log(JSON.stringify(results));
    """
    return json.loads(evaluate(source, project, env))


def test_the_variables_choose_the_address_and_tls(project):
    cases = [
        ({}, "127.0.0.1:50051", False),
        ({"LISTEN": "0.0.0.0:7000"}, "127.0.0.1:7000", False),
        ({"LISTEN": "[::]:7000"}, "[::1]:7000", False),
        ({"ADDRESS": "LOCALHOST:1", "LISTEN": ":2"}, "LOCALHOST:1", False),
        ({"ADDRESS": "unix:/run/regulars"}, "unix:/run/regulars", False),
        ({"ADDRESS": "memory.invalid:1"}, "memory.invalid:1", True),
        ({"ADDRESS": "127.0.0.1.invalid:1"}, "127.0.0.1.invalid:1", True),
        ({"ADDRESS": "memory.invalid:1", "ALLOW_PLAINTEXT": "1"}, "memory.invalid:1", False),
        ({"ADDRESS": "127.0.0.1:1", "TLS_CA": __file__}, "127.0.0.1:1", True),
        ({"TLS_CERT": __file__}, "127.0.0.1:50051", True),
    ]
    # A client with no outbox connects to nothing until it is used.
    template = '(process.env = {}, (c => [c.address, c.tls])(new Client({{ outbox: "off" }})))'
    settings = [{f"REGULARS_{name}": value for name, value in case[0].items()} for case in cases]
    found = results(project, None, *(template.format(json.dumps(each)) for each in settings))
    assert found == [[address, tls] for _, address, tls in cases]


def test_mistakes_are_refused_at_once(project, env):
    mistakes = {
        'new Client({ address: "https://127.0.0.1:1" })': "not a URL",
        'new Client("127.0.0.1:1")': "takes an object of options",
        'new Client({ key: "sécret" })': "the key has characters that no key has",
        'new Client().call("clinic", { phone: "1" })': 'no option "phone"',
        'new Client().call("clinic", { number: 34600123456 })': "number is a string",
        'new Client().call("clinic", { tools: "book" })': "array of names",
        'new Client().call("clinic", { deadlineMs: 0.2 })': "deadlineMs is a whole number",
        'new Client().call("clinic", { maxCharacters: 99 })': "from 100",
        'new Client().call("clinic").heard("Hi", "today")': "at is a valid Date",
    }
    for found, expected in zip(results(project, env, *mistakes), mistakes.values(), strict=True):
        assert expected in found


def test_only_a_true_sign_in_verifies(project, env):
    call = f'new Client().call("clinic", {{ number: "{NUMBER}" }})'
    proofs = ["undefined", "{ signedIn: false }", "{}", "{ signedIn: true }"]
    found = results(project, env, *(f"{call}.verify({proof})" for proof in proofs))
    assert found == [False, False, False, True]


def test_every_service_in_the_protos_has_a_typed_client(project, env):
    protos = "".join(path.read_text() for path in (PACKAGE.parents[1] / "protos").rglob("*.proto"))
    names = "Object.values(new Client()).flatMap((each) => Object.keys(each))"
    [methods] = results(project, env, names)
    rpcs = {name[0].lower() + name[1:] for name in re.findall(r"^ *rpc (\w+)", protos, re.M)}
    assert "recall" in rpcs
    assert rpcs - set(methods) == set()


def test_the_typed_clients_ask_and_stream(project, env, clinic):
    clinic.write("allergies", ALLERGY)
    source = """
        import { Client } from "regulars";
        const client = new Client(), agent = "clinic";
        const found = [
          (await client.workspace.getWorkspace({})).workspace.id,
          await client.policy.getPolicy({ agent }),
          await client.contacts.listContacts({ agent }),
          await client.activity.listEvents({}),
        ];
        for await (const { event } of client.memory.watch({})) {
          found.push(event.value.entry.value);
          break;
        }
        await client.close();
        console.log(found[0], found.slice(1, 4).map((each) => each.$typeName).join(" "), found[4]);
    """
    responses = ["GetPolicyResponse", "ListContactsResponse", "ListEventsResponse"]
    expected = [clinic.workspace_id, *(f"regulars.v1.{name}" for name in responses), ALLERGY]
    assert evaluate(source, project, env).strip() == " ".join(expected)


def test_tls_trusts_only_the_named_authority_and_name(project, start_server, certificate):  # noqa: F811
    server = start_server(**certificate)
    port = server.address.rpartition(":")[2]
    trusting = {"address": server.address, "tlsCa": str(certificate["tls_cert"])}
    clients = [
        trusting,
        trusting | {"address": f"localhost:{port}", "tlsServerName": "127.0.0.1"},
        trusting | {"tlsServerName": "memory.invalid"},
        {"address": server.address, "tls": True},
    ]
    asks = [
        f"new Client({json.dumps(options | {'key': server.key})}).workspace.getWorkspace({{}})"
        ".then((response) => response.workspace.id)"
        for options in clients
    ]
    trusted, renamed, misnamed, untrusted = results(project, None, *asks)
    assert trusted == renamed == server.api().workspace_id
    assert "does not match" in misnamed
    assert "self-signed" in untrusted


def test_a_client_finds_its_server_again_after_a_restart(project, start_server):
    server = start_server()
    server.api().publish()
    agent = Driver("node", "agent.mjs", cwd=project)
    agent("connect", {"address": server.address, "key": server.key})
    agent("call", {"number": NUMBER, "deadline": 20})
    assert agent("recall", "Hello?")["error"] is None
    server.stop()
    assert agent("recall", "Hello?")["error"] == "UNAVAILABLE"
    server.start()
    assert agent("recall", "Hello?")["error"] is None
    agent.stop()


def test_a_unix_socket_reaches_the_server(project, env, clinic):
    host, port = clinic.address.split(":")
    source = f"""
        import net from "node:net";
        import {{ Client }} from "regulars";
        const relay = (socket) => socket.pipe(net.connect({port}, "{host}")).pipe(socket);
        net.createServer(relay).listen("relay");
        const client = new Client({{ address: "unix:relay" }});
        console.log((await client.workspace.getWorkspace({{}})).workspace.id);
        process.exit();
    """
    assert evaluate(source, project, env).strip() == clinic.workspace_id
