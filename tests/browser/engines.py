"""The system's own Firefox and WebKit. Playwright drives only its patched builds of them, and
Selenium needs a geckodriver that Debian lacks, so each is spoken to in its own protocol."""

import asyncio
import contextlib
import json
import os
import signal
import subprocess
import urllib.request
from itertools import count

from websockets.asyncio.client import connect

from browser.visitor import PATIENCE_MS
from support.process import free_port
from support.programs import require_program

_http = urllib.request.build_opener(urllib.request.ProxyHandler({}))

TEXT = r"""document.getElementById("app")?.textContent.replace(/[\u2068\u2069]/g, "") ?? "" """
# The middle of the button, once a click there would reach it.
AIM = """((name) => {
  const button = [...document.querySelectorAll("button:not([aria-disabled=true])")]
    .find((each) => each.lastChild?.textContent === name);
  button?.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = button?.getBoundingClientRect() ?? new DOMRect();
  const spot = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  return button?.contains(document.elementFromPoint(spot.x, spot.y)) ? spot : null;
})"""


async def eventually(attempt, wanted):
    """Its first true result. A refused connection counts as not yet."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(2 * PATIENCE_MS / 1000):
            while True:
                with contextlib.suppress(OSError):
                    if result := await attempt():
                        return result
                await asyncio.sleep(0.1)
    raise AssertionError(f"never came: {wanted}")


@contextlib.contextmanager
def running(command, home):
    """In a process group of its own, since a browser has many processes."""
    home.mkdir()
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)}
    with (home / "log").open("wb") as log:
        options = {"stdout": log, "stderr": log, "env": environment, "start_new_session": True}
        with subprocess.Popen(command, **options) as process:
            try:
                yield
            finally:
                os.killpg(process.pid, signal.SIGTERM)


class Engine:
    """A subclass has `open`, `evaluate` and `_perform`."""

    async def sees(self, *texts):
        async def look():
            shown = await self.evaluate(TEXT)
            return all(text in shown for text in texts)

        await eventually(look, f"{texts} in {type(self).__name__}")

    async def press(self, name):
        spot = await eventually(lambda: self.evaluate(f"{AIM}({name!r})"), f"the button {name}")
        click = [{"type": type_, "button": 0} for type_ in ("pointerDown", "pointerUp")]
        moves = [{"type": "pointerMove", **spot}, *click]
        await self._perform([{"type": "pointer", "id": "mouse", "actions": moves}])

    async def invite(self):
        await self.press("Invite a friend")
        link = "document.querySelector('.link-field input')?.value ?? null"
        return await eventually(lambda: self.evaluate(link), "the link")


class Firefox(Engine):
    """By WebDriver BiDi."""

    def __init__(self, socket):
        self._socket, self._ids, self._tab = socket, count(), None

    @classmethod
    @contextlib.asynccontextmanager
    async def launch(cls, home):
        program = require_program("firefox-esr", "firefox", how="apt install firefox-esr")
        port = free_port()
        flags = ["--headless", "--profile", home, "--remote-debugging-port", str(port)]
        with running([program, *flags, "about:blank"], home):
            url = f"ws://127.0.0.1:{port}/session"
            async with await eventually(lambda: connect(url, proxy=None), "Firefox") as socket:
                firefox = cls(socket)
                await firefox._call("session.new", capabilities={})
                firefox._tab = (await firefox._call("browsingContext.create", type="tab"))[
                    "context"
                ]
                yield firefox

    async def open(self, url):
        await self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    async def evaluate(self, expression):
        script = {"expression": f"JSON.stringify({expression})", "awaitPromise": False}
        answer = await self._call("script.evaluate", target={"context": self._tab}, **script)
        return json.loads(answer["result"]["value"])

    async def _perform(self, actions):
        await self._call("input.performActions", context=self._tab, actions=actions)

    async def _call(self, method, **params):
        command = {"id": next(self._ids), "method": method, "params": params}
        await self._socket.send(json.dumps(command))
        answer = json.loads(await self._socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit(Engine):
    """By classic WebDriver."""

    def __init__(self, url):
        self._url = url

    @classmethod
    @contextlib.asynccontextmanager
    async def launch(cls, home):
        program = require_program("WebKitWebDriver", how="apt install webkit2gtk-driver")
        display = require_program("xvfb-run", how="apt install xvfb xauth")
        port = free_port()
        with running([display, "--auto-servernum", program, f"--port={port}"], home):
            driver = cls(f"http://127.0.0.1:{port}")
            session = await eventually(lambda: driver._call("session", capabilities={}), "WebKit")
            yield cls(f"{driver._url}/session/{session['sessionId']}")

    async def open(self, url):
        await self._call("url", url=url)

    async def evaluate(self, expression):
        return await self._call("execute/sync", script=f"return {expression}", args=[])

    async def _perform(self, actions):
        await self._call("actions", actions=actions)

    async def _call(self, path, **body):
        def post():
            with _http.open(f"{self._url}/{path}", json.dumps(body).encode(), 60) as response:
                return json.load(response)["value"]

        return await asyncio.to_thread(post)
