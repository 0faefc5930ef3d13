"""The console as a process, and a visitor who reads its pages and fills its forms over HTTP."""

import socket
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
from bs4 import BeautifulSoup

from regulars.v1.policy_pb2 import GetPolicyRequest
from tests.support import eventually, free_port
from tests.support.server import environment


@contextmanager
def running_console(server_address, log, *options, **settings):
    port = free_port()
    command = [sys.executable, "-m", "regulars_console", "--listen", f"127.0.0.1:{port}"]
    command += ["--server", server_address, *options]
    with (
        log.open("w") as output,
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            env=environment(**settings),
        ) as process,
    ):

        def listening():
            if process.poll() is not None:
                raise RuntimeError(log.read_text())
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            eventually(listening, timeout=60)
            yield SimpleNamespace(
                url=f"http://127.0.0.1:{port}", port=port, process=process, log=log
            )
        finally:
            process.kill()


class Page:
    def __init__(self, http, response):
        self._http = http
        self.response = response
        self.status = response.status_code
        self.path = response.url.path
        self.html = BeautifulSoup(response.text, "html.parser")
        self.text = words(self.html.main or self.html)

    def all(self, selector):
        return [words(each) for each in self.html.select(selector)]

    def click(self, text):
        link = next(each for each in self.html.select("a") if words(each) == text)
        return Page(self._http, self._http.get(link["href"]))

    def filled(self, button, fields=None):
        """Where the form with that button goes, and what a browser would send."""
        pressed = next(each for each in self.html.select("button") if words(each) == button)
        form = pressed.find_parent("form")
        controls = form.select("input, textarea, select")
        assert set(fields or ()) <= {control["name"] for control in controls}
        data = {each["name"]: _value(each) for each in controls if _value(each) is not None}
        if pressed.has_attr("name"):
            data[pressed["name"]] = pressed["value"]
        data = {name: value for name, value in (data | (fields or {})).items() if value is not None}
        return pressed.get("formaction") or form.get("action") or str(self.response.url), data

    def submit(self, button, fields=None, **options):
        """A field given as None is left out, as an unticked box is."""
        url, data = self.filled(button, fields)
        return Page(self._http, self._http.post(url, data=data, **options))

    def value(self, name):
        return _value(self.html.find(attrs={"name": name}))

    def error_beside(self, name):
        control = self.html.find(attrs={"name": name, "aria-invalid": "true"})
        return words(self.html.find(id=control["aria-describedby"]))


class Visitor:
    def __init__(self, url, verify=False):
        self.http = httpx.Client(
            base_url=url, follow_redirects=True, timeout=60, trust_env=False, verify=verify
        )

    def open(self, path):
        return Page(self.http, self.http.get(path))

    def post(self, path, data, **options):
        return Page(self.http, self.http.post(path, data=data, **options))

    def sign_in(self, key):
        return self.open("/").submit("Sign in", {"key": key})

    def every_page(self):
        """Follows every link once. Sealed values never repeat, so they are left out of "once"."""
        waiting, seen = ["/"], set()
        while waiting:
            page = self.open(waiting.pop())
            yield page
            for link in page.html.select('a[href^="/"]'):
                url = httpx.URL(link["href"])
                shape = str(url.copy_remove_param("who").copy_remove_param("call"))
                if shape not in seen:
                    seen.add(shape)
                    waiting.append(link["href"])


def layers(api, agent="clinic"):
    return api.policy.GetPolicy(GetPolicyRequest(agent=agent))


def names(layer):
    return [category.name for category in layer.policy.remember]


def words(element):
    return " ".join(element.get_text().split())


def _value(control):
    if control.name == "textarea":
        return control.get_text().removeprefix("\n").replace("\r\n", "\n").replace("\n", "\r\n")
    if control.name == "select":
        option = control.find("option", selected=True) or control.option
        return option.get("value", option.get_text())
    if control.get("type") in ("checkbox", "radio"):
        return control.get("value", "on") if control.has_attr("checked") else None
    return control.get("value", "")
