"""A person at the page, who goes by what it shows."""

import asyncio
import re

from page.network import Network

URL = "http://lobby.test/"
PATIENCE = 30


async def until(is_so, complain):
    """Looks less and less often, since each look is real work and waiting is not."""
    waited, pause = 0, 0.02
    while not is_so():
        assert waited < PATIENCE, complain()
        await asyncio.sleep(pause)
        waited, pause = waited + pause, min(pause * 2, 0.25)


def code_of(link):
    return link.rsplit("/", 1)[1]


class Visitor:
    """One tab. Those that share a `device` share its storage. `title` is the served page's."""

    def __init__(self, node, lobby, device=None, blocks_storage=False, title=None):
        self._node, self._lobby, self._id = node, lobby, len(node.networks)
        self._options = {"device": device or f"device {self._id}", "blocksStorage": blocks_storage}
        self._options["title"] = title
        self.network = node.networks[self._id] = Network(lobby, self.act)

    def act(self, action, *args):
        return self._node.call("act", tab=self._id, action=action, args=args)

    def new_tab(self):
        return Visitor(self._node, self._lobby, self._options["device"])

    def open(self, path=""):
        """Load the page afresh, at a path or at a whole link."""
        url = path if "://" in path else f"{URL}#/{path}"
        self._node.call("open", tab=self._id, url=url, seed=self._id, **self._options)
        return self

    def reload(self):
        self.open(self.url)

    def close(self):
        self.act("close")

    def go(self, path):
        self.act("go", f"#/{path.split('#/')[-1]}")

    async def arrive(self, name=None):
        await self.open().sees("Your name")
        if name:
            await self.fill("Your name", name)
            await asyncio.sleep(0.1 + 2 * self.network.latency)
        return self

    @property
    def url(self):
        return self.act("status")["url"]

    @property
    def title(self):
        return self.act("status")["title"]

    @property
    def notes_played(self):
        return self.act("status")["notes"]

    @property
    def copied(self):
        return self.act("status")["copied"]

    @property
    def notifications(self):
        return self.act("status")["notifications"]

    def texts(self, selector):
        return self.act("texts", selector)

    def text(self, selector="#app"):
        return "\n".join(self.texts(selector))

    def control(self, name):
        """Its attributes, or None."""
        return self.act("control", name)

    def value(self, name):
        return (self.control(name) or {}).get("value")

    async def until(self, is_so, wanted):
        await until(is_so, lambda: f"{wanted}, at {self.url}: {self.text()}")

    async def press(self, *names):
        """Each button or link in turn, as soon as it is there and ready."""
        for name in names:
            await self.until(lambda name=name: self.act("press", name), f"cannot press {name}")

    def tap(self, name):
        """At once, ready or not."""
        assert self.act("press", name, True), f"no {name}: {self.text()}"

    async def fill(self, name, text, leave=True):
        await self.until(lambda: self.act("type", name, text, leave), f"no field {name}")

    async def sees(self, *texts, within="#app"):
        for text in texts:
            await self.until(lambda text=text: text in self.text(within), f"no {text!r}")

    async def does_not_see(self, text):
        await self.until(lambda: text not in self.text(), f"still {text!r}")

    async def sees_score(self, score):
        await self.until(lambda: self.text(".score") == f"Score {score}", f"not {score}")

    async def sees_clock(self, pattern):
        await self.until(lambda: re.match(pattern, self.text("[role=timer]")), f"not {pattern}")

    async def hears(self, text):
        await self.sees(text, within="[role=log]")

    async def is_called(self, name):
        await self.until(lambda: self.value("Your name") == name, f"not called {name}")

    async def sign_in(self, token):
        await self.open(f"carry/{token}").press("Sign in")
        await self.sees("Your name")
        return self

    async def choose_long_match(self, rounds):
        await self.press("Long match")
        await self.fill("rounds", str(rounds))

    async def invite(self):
        """Returns the link."""
        await self.press("Invite a friend")
        await self.until(lambda: self.value("Invite link"), "no link")
        return self.value("Invite link")

    async def start_fight_with(self, player):
        """Invite a player who has no page, and return the fight's id."""
        await player.send("accept", challenge=code_of(await self.invite()))
        await self.sees("Make your throw")
        return (await player.expect("round_started", round=1))["fight"]
