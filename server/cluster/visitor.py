"""A session as its own node holds it."""

import asyncio
from collections import deque
from dataclasses import dataclass, field, replace

from ..sessions.session import Session
from . import notes


@dataclass(slots=True)
class Following:
    """`node` is None while the fight has none. `over` is set once it has shown its last there."""

    node: int | None
    against_bot: bool
    over: asyncio.Event | None = None
    resigned: bool = False  # said again if the fight moves, since its node may have died first


@dataclass(eq=False, slots=True)
class Visitor:
    number: int
    session: Session
    following: dict[str, Following] = field(default_factory=dict[str, Following])
    last_ended: str | None = None  # a fight whose end the leader may not have heard of yet
    stranded: frozenset[str] = frozenset()  # fights that it has not followed since their node went
    acted_on: int | None = None  # a node that may yet refuse a throw
    unanswered: notes.Relayed | None = None
    subscribing: type | None = None  # its kind, if that request is a subscription
    done: asyncio.Future[notes.Done] | None = None
    # What the leader said while something that it said earlier is still under way.
    backlog: deque[notes.ForSession | notes.Say] | None = None
    # For the next leader.
    identity: notes.Identity | None = None
    subscriptions: dict[type, bytes] | None = None
    waiting: tuple[list[notes.Waiting], float] | None = None  # and the time at which it was so

    def note_answer(self, done: notes.Done) -> None:
        asked, self.unanswered = self.unanswered, None
        self.identity = done.identity or self.identity
        if asked and self.subscribing and not done.refusal:
            self.subscriptions = (self.subscriptions or {}) | {self.subscribing: asked.request}

    def as_visit(self, identity: notes.Identity, now: float) -> notes.Visit:
        copies, then = self.waiting or ([], now)
        return notes.Visit(
            self.number,
            self.session.address,
            identity,
            [*(self.subscriptions or {}).values()],
            [*self.following],
            [replace(each, seconds_left=max(each.seconds_left - now + then, 0)) for each in copies],
        )
