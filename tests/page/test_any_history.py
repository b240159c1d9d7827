"""Whatever is done, and however the line fails meanwhile, two things hold once it is back.

The page agrees with a freshly loaded one, and the player's action took effect or was reported.
"""

import asyncio
import os
from random import Random

import pytest

SEEDS = int(os.environ.get("PAGE_SEEDS", "2"))
EPISODES = 12
# What a tab has seen for itself, and another cannot know.
OWN_TO_A_TAB = (
    ".toasts, .seal, .fight .beside > :last-child, .remark, .rating-change, .emote, .asides, "
    ".held, [role=timer]"
)


@pytest.fixture
def settings():
    return {"bot_after": 3000, "friend_wait": 3000, "round_clock": 3000, "rate_limit": 0}


def is_fighting(ann):
    return bool(ann.control("Rock") or ann.control("Return"))


def has_met_bob(ann):
    return is_fighting(ann) or "Waiting for Bob" in ann.text()


# Each button, and how its effect shows.
EFFECTS = {
    "Play": lambda ann: is_fighting(ann) or ann.control("Cancel"),
    "New opponent": lambda ann: is_fighting(ann) or ann.control("Cancel"),
    "Invite a friend": lambda ann: ann.control("Cancel invite") or ann.control("Show your invite"),
    "Show your invite": lambda ann: ann.control("Cancel invite"),
    "Cancel invite": lambda ann: not ann.control("Cancel invite"),
    "Cancel": lambda ann: not ann.control("Cancel"),
    "Decline": lambda ann: not ann.control("Decline"),
    "Give up": lambda ann: not ann.control("Give up"),
    "Yes, resign": lambda ann: not ann.control("Rock"),
    "Climb: statue": is_fighting,
    "Play it now": is_fighting,
    "Challenge Bob": has_met_bob,
    "Rematch": has_met_bob,
    "Accept": has_met_bob,
    "Accept Bob": has_met_bob,
    "Accept rematch": has_met_bob,
    "Leave and accept": lambda ann: "Bob" in ann.text(".scoreboard") or has_met_bob(ann),
    "Leave and play": lambda ann: "Bob" in ann.text(".scoreboard"),
}


class Story:
    """Ann is at the page. Bob has no page, and a line that never fails unless the server does."""

    def __init__(self, lobby, settings, ann, bob, seed):
        self.lobby, self.settings, self.ann, self.bob = lobby, settings, ann, bob
        self.dice, self.told = Random(seed), []

    def pick(self, options):
        choice = self.dice.choice(options)
        self.told.append(choice)
        return choice

    async def ann_acts(self):
        """Returns a check of whether it took effect."""
        ann = self.ann
        if ann.control("Rock") and self.dice.random() < 0.3:
            ann.act("press", "Resign", True)
        offered = ann.act("controls", "button, input")
        match self.pick([each for each in offered if each in {*EFFECTS, "Rock", "Your name"}]):
            case "Rock":
                stage = ann.text(".stage-label")
                ann.tap("Rock")
                return lambda: (
                    ann.text(".stage-label") != stage
                    or "You threw rock" in ann.text()
                    or not ann.control("Rock")
                )
            case "Your name":
                await ann.fill("Your name", name := f"Ann {len(self.told)}")
                return lambda: ann.value("Your name") == name
            case button:
                ann.tap(button)
                return lambda: EFFECTS[button](ann)

    async def bob_acts(self):
        """From what he last heard, so some of it is refused."""
        heard = {each["type"]: each for each in self.bob.seen}
        hers = [each for each in self.ann.network.received if each["type"] == "challenge_opened"]
        options = [("challenge", {"player": self.ann_id}), ("challenge", {"first_to": 2})]
        for offer in hers[-1:]:
            options += [("accept", {"challenge": offer["challenge"]})] * 2
        for type_, verb in [("challenged", "decline"), ("challenge_opened", "cancel")]:
            if type_ in heard:
                options.append((verb, {"challenge": heard[type_]["challenge"]}))
        if started := heard.get("round_started"):
            fight = {"fight": started["fight"]}
            throw = fight | {"round": started["round"], "move": "scissors"}
            options += [("resign", fight), ("rematch", fight), ("throw", throw), ("throw", throw)]
        type_, fields = self.pick(options)
        await self.bob.send(type_, **fields)

    @property
    def ann_id(self):
        return next(each for each in self.ann.network.received if "token" in each)["player"]["id"]

    async def wander(self):
        ann = self.ann
        match self.pick(["stay", "stay", "stay", "to the lobby", "to Bob's invite"]):
            case "to the lobby":
                ann.go("")
            case "to Bob's invite":
                self.bob.unread.clear()
                await self.bob.send("challenge", invite=True, first_to=2)
                opened = await self.bob.expect("challenge_opened", kind="invite")
                ann.go(f"invite/{opened['challenge']}")
        await asyncio.sleep(1)
        if not {*ann.act("controls", "button")} & {*EFFECTS, "Rock"}:
            ann.go("")
        while ann.act("press", "Dismiss", True):
            pass

    async def upset(self, fault):
        if fault == "restart":
            await self.lobby.restart(**self.settings)
            self.bob = await self.lobby.join(token=self.bob.token)
        elif fault == "reload":
            self.ann.reload()
        elif fault != "nothing":
            getattr(self.ann.network, fault)()

    async def episode(self):
        ann = self.ann
        await self.wander()
        act = self.ann_acts if self.dice.random() < 0.65 else self.bob_acts
        fault = self.pick(["nothing", "stall", "lose_sockets", "drop", "restart", "reload"])
        # Before the request leaves, on its way, with the answer on its way, or after it all.
        delay = self.pick([None, 0.03, 0.11, 1])
        if delay is None and fault != "reload":
            await self.upset(fault)
        took_effect = await act()
        if delay is not None or fault == "reload":
            await asyncio.sleep(delay or 0)
            await self.upset(fault)

        reports = set()
        for second in range(0, 28, 4):
            if second == 12:
                ann.network.recover()
            await asyncio.sleep(4)
            reports |= {*ann.texts(".toast, [role=alert].seal, .problem")}
        assert not took_effect or took_effect() or reports, (self.told, ann.text())
        assert not ann.texts(".alarm"), self.told
        await self.compare_with_a_fresh_page()

    async def compare_with_a_fresh_page(self):
        ann, fresh = self.ann, self.ann.new_tab().open("nowhere")
        await fresh.sees("No such page")
        fresh.go(ann.url)
        await asyncio.sleep(2)
        views = [(tab.url, tab.act("textWithout", OWN_TO_A_TAB)) for tab in (ann, fresh)]
        assert views[0] == views[1], self.told
        fresh.close()


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_the_page_ends_up_true_and_no_action_is_lost_unsaid(lobby, settings, visit, seed):
    story = Story(lobby, settings, await visit("Ann"), await lobby.join("Bob"), seed)
    story.ann.network.latency = 0.075
    for _ in range(EPISODES):
        await story.episode()
