import signal
import ssl
import subprocess
import sys

import pytest

from tests.console.support import running_console
from tests.process.test_network import certificate  # noqa: F401
from tests.support import Proxy, eventually, free_port
from tests.support.server import environment


@pytest.mark.parametrize("how", ["stdin", "interrupt"])
def test_it_stops_quietly_when_its_parent_goes_or_on_ctrl_c(tmp_path, visit, how):
    with running_console(f"unix:{tmp_path}/none", tmp_path / "log") as console:
        assert visit(url=console.url).open("/contacts/+34600123456").path == "/"
        if how == "stdin":
            console.process.stdin.close()
        else:
            console.process.send_signal(signal.SIGINT)
        assert console.process.wait(30) == 0
    assert console.log.read_text() == ""


@pytest.mark.parametrize(
    ("host", "told"), [("127.0.0.1", "can't listen on 127.0.0.1:"), ("0.0.0.0", "needs --tls-cert")]
)
def test_it_refuses_a_port_in_use_and_plain_text_beyond_loopback(console, tmp_path, host, told):
    command = [sys.executable, "-m", "regulars_console", "--listen", f"{host}:{console.port}"]
    command += ["--server", f"unix:{tmp_path}/none"]
    ran = subprocess.run(command, capture_output=True, text=True, env=environment())
    assert ran.returncode == 1 and told in ran.stderr and "Traceback" not in ran.stderr


def test_an_outage_is_explained_and_loses_neither_the_session_nor_a_form(tmp_path, visit, api):
    with Proxy(api.address) as proxy, running_console(proxy.address, tmp_path / "log") as console:
        owner = visit(api, console.url)
        form = owner.open("/new-entry")
        proxy.cut()
        assert "isn’t answering" in visit(url=console.url).sign_in(api.key).text
        assert owner.open("/contacts").all("main .button") == ["Try again"]
        fact = {"caller.number": "+34600123456", "category": "allergies", "value": "Latex"}
        page = form.submit("Add to memory", fact)
        assert page.status == 503
        proxy.heal()
        eventually(lambda: page.submit("Send it again").status == 200)
        proxy.cut()
        assert owner.open("/contacts").submit("Sign out").all("h1") == ["Sign in"]
    assert api.values() == ["Latex"]


def test_the_servers_own_console_tries_a_call_under_tls(start_server, visit, certificate):  # noqa: F811
    address, cert = f"127.0.0.1:{free_port()}", certificate["tls_cert"]
    server = start_server(console_listen=address, tls_ca=cert, **certificate)
    server.api().publish()
    trust = ssl.create_default_context(cafile=cert)
    owner = visit(server.api(), f"https://{address}", verify=trust)
    assert [cookie.secure for cookie in owner.http.cookies.jar] == [True, True]
    call = owner.open("/sandbox").submit("Start the call")
    page = call.submit("Hang up and remember", {"caller_says": "I'm allergic to penicillin."})
    assert "penicillin" in page.all(".change .value")[0]


def test_behind_a_proxy_that_ends_tls_the_cookie_is_secure(console, visit, api):
    origin = {"Origin": console.url.replace("http", "https")}
    page = visit().open("/")
    page = page.submit("Sign in", {"key": api.key}, headers=origin, follow_redirects=False)
    assert "Secure" in page.response.headers["set-cookie"]
