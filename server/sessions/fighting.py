"""What a player does in a fight."""

from functools import partial

from ...game.protocol import requests
from ...game.protocol.messages import Emoted
from ...game.rules import SEATS
from ..fights.fights import Fights
from ..lobby.roll import Roll
from ..parties.parties import Parties
from ..players.blocks import Blocks
from ..players.online import OnlinePlayers
from . import prices
from .limits import RateLimits
from .session import Feature, Handlers, Session


class Fighting(Feature):
    def __init__(
        self,
        online: OnlinePlayers,
        blocks: Blocks,
        roll: Roll,
        fights: Fights,
        parties: Parties,
        limits: RateLimits,
    ) -> None:
        self._online = online
        self._blocks = blocks
        self._roll = roll
        self._fights = fights
        self._parties = parties
        self._limits = limits

    def handlers(self) -> Handlers:
        return {
            requests.Throw: self._throw,
            requests.Resign: self._resign,
            requests.SendEmote: self._emote,
        }

    def _throw(self, session: Session, request: requests.Throw) -> None:
        player, now = session.player, self._roll.fight_of(session.player)
        # An entrant's fight with a bot may still be stopping as a showdown's first round opens.
        if (now is None or now.bot) and (showdown := self._parties.showdown(request.fight, player)):
            showdown.throw(player, request.round, request.move)
            return
        self._fights.throw(request.fight, player, request.round, request.move)
        if now and now.bot:
            self._limits.message_pace.count(session.address, prices.BOTS_MOVE)

    def _resign(self, session: Session, request: requests.Resign) -> None:
        self._fights.resign(request.fight, session.player)

    def _emote(self, session: Session, request: requests.SendEmote) -> None:
        self._limits.emotes.spend(session.player)
        hears = partial(self._blocks.hears, sender=session.player)
        last = self._roll.last_fight_of(session.player)
        if last is None or last.fight != request.fight:
            self._fights.emote(request.fight, session.player, request.emote, hears)
            return
        seat = SEATS[last.players.index(session.player)]
        for player in last.players:
            if self._roll.last_fight_of(player) is last and hears(player):
                self._online.tell(player, Emoted(last.fight, seat, request.emote))
