"""One connection's conversation: who it is, and what each of its requests does."""

from collections.abc import Coroutine
from typing import Any

import segno

from ..game.protocol import messages, requests
from ..game.protocol.messages import Message, SignOutReason
from ..game.rules import Seat
from ..game.scoring import format_of
from .challenges import Challenge
from .errors import RefusedError
from .links import Links
from .live_fight import LiveFight
from .lobby import require_free
from .names import parse_name
from .players import Player
from .services import Services
from .spectating import Spectating
from .wire import Peer, encode

MAX_CONNECTIONS_A_PLAYER = 20
# What the dearer requests count as, against the rate limit.
_COSTLY = 10
# Coming back to a fight of up to this many rounds is never refused.
_SHORT_FIGHT = 100


class Session:
    def __init__(
        self, services: Services, peer: Peer, links: Links, address: str, reached_at: str | None
    ) -> None:
        self.send = peer.send
        self.link = reached_at or ""
        self.player: Player | None = None
        self._services = services
        self._peer = peer
        self._links = links
        self._address = address
        self._spectating = Spectating(services.lobby.fights)
        self._ended = False

    def end(self) -> None:
        """The connection is gone."""
        self._ended = True
        self._services.feed.unsubscribe(self)
        self._spectating.stop(self)
        if player := self.player:
            self.player = None
            self._services.lobby.leave(player, self)

    def sign_out(self, reason: SignOutReason) -> None:
        self._reply(messages.SignedOut(reason))
        self.end()
        self._peer.close(reason)

    def handle(self, request: requests.Request) -> Coroutine[Any, Any, None] | None:
        """Raises RefusedError. What has to wait for the database comes back as a coroutine."""
        if isinstance(request, requests.Throw):
            fight, seat = self._seated(self._signed_in(), request.fight)
            return fight.throw(seat, request.round, request.move)
        if isinstance(request, requests.Ping):
            return self._reply(messages.Pong())
        if isinstance(request, requests.Hello):
            if self.player:
                raise RefusedError("bad_message", "You have already said hello.")
            return self._hello(request)
        player, lobby = self._signed_in(), self._services.lobby
        match request:
            case requests.Resign():
                fight, seat = self._seated(player, request.fight)
                fight.resign(seat)
            case requests.IssueChallenge():
                return self._challenge(player, request)
            case requests.Accept():
                lobby.accept(player, self._find(request.challenge))
            case requests.Decline():
                lobby.decline(player, self._find(request.challenge))
            case requests.Cancel():
                lobby.cancel(player, self._find(request.challenge))
            case requests.SkipWait():
                self._spend_bot_fight(player)
                lobby.skip_wait(player, self._find(request.challenge))
            case requests.Rematch():
                self._peer.charge(_COSTLY)
                return self._rematch(request.fight)
            case requests.SendEmote():
                self._emote(player, request)
            case requests.Watch():
                return self._watch(request.fight)
            case requests.Unwatch():
                self._spectating.unwatch(request.fight, self)
            case requests.WatchLobby(on=True):
                self._services.feed.subscribe(self)
            case requests.WatchLobby():
                self._services.feed.unsubscribe(self)
            case requests.Rename():
                self._peer.charge(_COSTLY)
                return lobby.accounts.rename(player, request.name)
            case requests.Remember():
                return lobby.accounts.set_remember(player, request.on)
            case requests.Forget():
                return lobby.accounts.forget(player)
            case requests.DeleteAccount():
                require_free(player)
                player.leaving = True
                lobby.expel(player)
                return lobby.accounts.delete(player)
            case requests.DrawQr():
                self._services.limits.qr_codes.spend(self._address)
                self._reply(_draw_qr(request.text))
        return None

    async def _hello(self, hello: requests.Hello) -> None:
        limits, lobby = self._services.limits, self._services.lobby
        limits.check_password(hello.password, self._address)
        if hello.token is not None:
            player, token = await lobby.accounts.sign_in(hello.token), hello.token
        else:
            name = None if hello.name is None else parse_name(hello.name)
            limits.new_players.spend(self._address)
            player, token = await lobby.accounts.sign_up(name, bot=hello.bot)
            if self._ended:
                # Nobody will ever have this token, so free the name for their next try.
                await lobby.accounts.delete(player)
        if self._ended:
            return
        if len(player.clients) >= MAX_CONNECTIONS_A_PLAYER:
            cause = f"You have {MAX_CONNECTIONS_A_PLAYER} tabs or devices connected. Close one."
            raise RefusedError("too_many_connections", cause)
        if player.fight and (rounds := len(player.fight.rounds.moves)) > _SHORT_FIGHT:
            limits.history.spend(self._address, rounds)
        self.link, local_only = self._links.for_visitor(hello.url or self.link)
        fight = player.fight.id if player.fight and player.fight.shown else None
        account = (player.info, token, fight, player.row.remember)
        self._reply(messages.Welcome(messages.PROTOCOL, *account, self.link, local_only))
        self.player = player
        lobby.arrive(player, self)

    def _challenge(
        self, player: Player, request: requests.IssueChallenge
    ) -> Coroutine[Any, Any, None] | None:
        lobby, format_ = self._services.lobby, format_of(request.first_to, request.rounds)
        if request.invite:
            return lobby.invite(player, format_)
        if request.bot is not None:
            self._spend_bot_fight(player)
            lobby.challenge_bot(player, request.bot, format_)
        elif request.to is not None:
            self._peer.charge(_COSTLY)
            lobby.challenge_player(player, lobby.accounts.online_named(request.to), format_)
        else:
            lobby.challenge_anyone(player, format_)
        return None

    async def _rematch(self, fight: str) -> None:
        if (last := await self._services.store.fights.pairing(fight)) is None:
            raise RefusedError("not_found", "This lobby has no such fight.")
        player = self._signed_in()
        if last.bot and not player.fight:
            self._spend_bot_fight(player)
        self._services.lobby.rematch(player, last)

    def _emote(self, player: Player, request: requests.SendEmote) -> None:
        self._services.limits.emotes.spend(player.id)
        if (last := player.last_fight) and last.fight == request.fight:
            for each in filter(None, map(self._services.lobby.online.get, last.players)):
                if not each.fight and each.last_fight and each.last_fight.fight == last.fight:
                    each.tell(messages.Emoted(last.fight, last.seat, request.emote))
        else:
            fight, seat = self._seated(player, request.fight)
            fight.audience.tell(encode(messages.Emoted(fight.id, seat, request.emote)))

    async def _watch(self, fight: str) -> None:
        async with self._services.limits.sending_history(self._address) as count:
            count(await self._spectating.watch(fight, self, self._signed_in()))

    def _signed_in(self) -> Player:
        if self.player is None or self.player.leaving:
            raise RefusedError("hello_first", "Say hello first.")
        return self.player

    def _seated(self, player: Player, id_: str) -> tuple[LiveFight, Seat]:
        if (fight := self._services.lobby.fights.shown(id_)) is None:
            raise RefusedError("not_found", "That fight is over, or never was.")
        if (seat := fight.seat_of(player)) is None:
            raise RefusedError("not_seated", "You are not one of that fight's players.")
        return fight, seat

    def _find(self, typed: str) -> Challenge:
        return self._services.find_challenge(typed, self._address)

    def _spend_bot_fight(self, player: Player) -> None:
        require_free(player)
        self._services.limits.bot_fights.spend(player.id)
        self._services.limits.bot_fights_here.spend(self._address)

    def _reply(self, message: Message) -> None:
        self.send(encode(message))


def _draw_qr(text: str) -> messages.Qr:
    # Any mask scans. Choosing the best of the eight would take most of the time.
    code = segno.make_qr(text, mask=2, encoding="utf-8")
    return messages.Qr(text, ["".join(map(str, row)) for row in code.matrix])
