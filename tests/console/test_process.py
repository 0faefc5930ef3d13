import signal
import ssl
import subprocess
import sys

import pytest

from tests.console.support import running_console
from tests.process.test_network import certificate  # noqa: F401
from tests.support import Proxy, eventually, free_port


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


def test_a_port_in_use_is_named(console):
    options = ["--listen", f"127.0.0.1:{console.port}", "--server", f"127.0.0.1:{free_port()}"]
    ran = subprocess.run(
        [sys.executable, "-m", "regulars_console", *options], capture_output=True, text=True
    )
    assert ran.returncode == 1
    assert ran.stderr.startswith(f"The console can't listen on 127.0.0.1:{console.port}")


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
    assert api.values() == ["Latex"]


def test_under_tls_the_cookie_is_secure(tmp_path, visit, api, certificate):  # noqa: F811
    cert, key = certificate["tls_cert"], certificate["tls_key"]
    options = ["--tls-cert", str(cert), "--tls-key", str(key)]
    with running_console(api.address, tmp_path / "log", *options) as console:
        trust = ssl.create_default_context(cafile=cert)
        visitor = visit(api, console.url.replace("http", "https"), verify=trust)
        assert [cookie.secure for cookie in visitor.http.cookies.jar] == [True, True]


def test_behind_a_proxy_that_ends_tls_the_cookie_is_secure(console, visit, api):
    origin = {"Origin": console.url.replace("http", "https")}
    page = visit().open("/")
    page = page.submit("Sign in", {"key": api.key}, headers=origin, follow_redirects=False)
    assert "Secure" in page.response.headers["set-cookie"]
