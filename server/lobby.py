"""Who fights whom.

No decision here has an `await` in the middle, so of whatever arrives together (accepts, a cancel,
the watcher) exactly one takes effect, and nobody is ever in two fights.
"""

from collections.abc import Coroutine
from random import Random
from typing import Any

from ..bots.registry import FALLBACK, ROSTER
from ..game.protocol.messages import ChallengeClosed
from ..game.scoring import Format
from .accounts import Accounts
from .board import Board
from .challenges import Challenge
from .errors import RefusedError
from .fights import Fights
from .ids import new_id, new_invite_code
from .metrics import Metrics
from .players import Player
from .settings import Settings
from .store.fights import Pairing
from .store.store import Store
from .tasks import Tasks
from .wire import Client

# A bot holds memory for as long as its fight lasts, even one that its player has walked away from.
MAX_FIGHTS_A_BOT = 1000


class Lobby:
    def __init__(
        self, settings: Settings, store: Store, tasks: Tasks, metrics: Metrics, chance: Random
    ) -> None:
        self.accounts = Accounts(store.players, chance)
        self.board = Board(store.players, self._seat_watcher)
        self.fights = Fights(store, tasks, metrics, chance, settings.round_clock, self._seat_holder)
        self.online: dict[str, Player] = {}
        self._settings = settings
        self._store = store
        self._metrics = metrics
        self._chance = chance

    async def restore(self) -> None:
        """Pick up the fights and invites that were live when the server stopped."""
        await self.fights.resume(self.accounts)
        invites = await self._store.players.invites()
        players = await self.accounts.load(invite.player for invite in invites)
        for code, player, format_, age, wait_skipped in invites:
            self.board.add(
                invite := Challenge(code, "invite", players[player], format_, listed=False)
            )
            self.board.show(invite, self._settings.friend_wait, max(age, 0))
            if wait_skipped:
                invite.stop_waiting_for_watcher()

    def arrive(self, player: Player, client: Client) -> None:
        player.clients.append(client)
        self.online[player.id] = player
        if player.fight and player.fight.shown:
            player.fight.greet(client, player)
        self._seat_holder(player)
        for each in filter(
            None, (player.challenge, player.invite, player.holding, *player.incoming)
        ):
            each.show_to(client, player)

    def leave(self, player: Player, client: Client) -> None:
        player.clients.remove(client)
        if player.fight:
            player.fight.audience.remove(client)
        if not player.clients:
            del self.online[player.id]
            self._stop_waiting(player)

    def expel(self, player: Player) -> None:
        """Take a banned or departing player out of everything."""
        self._stop_waiting(player)
        self.board.close(player.invite, "cancelled")
        for challenge in player.incoming:
            self.board.close(challenge, "declined")
        if player.fight and (seat := player.fight.seat_of(player)) is not None:
            player.fight.resign(seat)

    def challenge_anyone(self, player: Player, format_: Format) -> None:
        require_free(player)
        waiting = self.board.open.get(format_)
        if waiting and waiting.by is not player:
            self._start(waiting, player)
        else:
            self.board.add(challenge := Challenge(new_id(self._chance), "open", player, format_))
            self.board.show(challenge, self._settings.bot_after)

    def challenge_player(
        self, player: Player, to: Player, format_: Format, rematch: Pairing | None = None
    ) -> None:
        if to is player:
            raise RefusedError("own_challenge", "You can't challenge yourself.")
        require_free(player)
        theirs = to.challenge
        if theirs and theirs.to is player and theirs.format == format_:
            self._start(theirs, player)
            return
        challenge = Challenge(new_id(self._chance), "direct", player, format_, to)
        if rematch:
            challenge.rematch, challenge.listed = rematch.fight, rematch.listed
        self.board.add(challenge)
        self.board.show(challenge, self._settings.friend_wait)

    def challenge_bot(self, player: Player, bot: str, format_: Format, listed: bool = True) -> None:
        if (name := bot.strip().lower()) not in ROSTER:
            raise RefusedError("not_found", f"No such bot. The bots are: {', '.join(ROSTER)}.")
        require_free(player)
        busy = self.fights.against_bot[name] >= MAX_FIGHTS_A_BOT
        if busy and name != FALLBACK and self._settings.rate_limit:
            raise RefusedError("rate_limited", f"{name} is in too many fights. Try another bot.")
        self._stop_waiting(player)
        self.fights.start(player, name, format_, listed=listed, challenge=None, invite=None)

    def invite(self, player: Player, format_: Format) -> Coroutine[Any, Any, None]:
        """It replaces the last one at once. Await the result to have it stored and shown."""
        invite = Challenge(new_invite_code(self._chance), "invite", player, format_, listed=False)
        self.board.add(invite)
        stored = self._store.players.add_invite(invite.id, player.id, format_)

        async def show() -> None:
            await stored
            if player.invite is invite:
                self.board.show(invite, self._settings.friend_wait)

        return show()

    def rematch(self, player: Player, last: Pairing) -> None:
        if player.id not in last.players:
            raise RefusedError("not_seated", "Only those who fought can ask for a rematch.")
        if player.fight:
            now = player.fight.pairing
            if now.fight != last.fight and ({*now.players}, now.bot) == ({*last.players}, last.bot):
                return  # a second press, or both pressed: the rematch is already on
        require_free(player)
        if last.bot:
            self.challenge_bot(player, last.bot, last.format, last.listed)
        elif opponent := self.online.get(last.players[last.players[0] == player.id]):
            self.challenge_player(player, opponent, last.format, last)
        else:
            raise RefusedError("not_found", "Your opponent has left. Send them an invite.")

    def accept(self, player: Player, challenge: Challenge) -> None:
        if challenge.by is player:
            raise RefusedError("own_challenge", "That is your own challenge. Send it to a friend.")
        if challenge.to not in (None, player):
            raise no_such_challenge()
        require_free(player)
        if challenge.holder not in (None, player):
            raise RefusedError(
                "busy", "Someone else has accepted this invite and is waiting on it."
            )
        if challenge.by.ready:
            self._start(challenge, player)
        else:
            self.board.hold(challenge, player)

    def decline(self, player: Player, challenge: Challenge) -> None:
        if challenge.holder is player:
            self.board.release(player, "declined")
        elif challenge.to is player:
            self.board.close(challenge, "declined")
        else:
            raise no_such_challenge()

    def cancel(self, player: Player, challenge: Challenge) -> None:
        if challenge.by is not player:
            raise no_such_challenge()
        self.board.close(challenge, "cancelled")

    def skip_wait(self, player: Player, challenge: Challenge) -> None:
        if challenge.by is not player:
            raise no_such_challenge()
        require_free(player)
        challenge.stop_waiting_for_watcher()
        if challenge.kind == "invite":
            self._store.players.skip_invite_wait(challenge.id)
        self._seat_watcher(challenge)

    def _seat_watcher(self, challenge: Challenge) -> None:
        by = challenge.by
        if not by.ready:
            return
        self._metrics.fallbacks.inc()
        if challenge.kind == "invite":
            # Friends read links late, so the invite outlives this fight.
            self.challenge_bot(by, FALLBACK, challenge.format, listed=False)
            return
        if challenge.to:
            challenge.to.tell(ChallengeClosed(challenge.id, "expired"))
        self._start(challenge, FALLBACK)

    def _seat_holder(self, player: Player) -> None:
        if player.invite and player.invite.holder and player.ready:
            self._start(player.invite, player.invite.holder)

    def _start(self, challenge: Challenge, opponent: Player | str) -> None:
        self.board.take(challenge)
        self._stop_waiting(challenge.by)
        if isinstance(opponent, Player):
            self._stop_waiting(opponent)
        self.fights.start(
            challenge.by,
            opponent,
            challenge.format,
            listed=challenge.listed,
            challenge=challenge.id,
            invite=challenge.id if challenge.kind == "invite" else None,
        )

    def _stop_waiting(self, player: Player) -> None:
        self.board.close(player.challenge, "cancelled")
        self.board.release(player, "cancelled")


def require_free(player: Player) -> None:
    if player.fight:
        raise RefusedError("busy", "You are already in a fight. Finish it or resign first.")


def no_such_challenge() -> RefusedError:
    return RefusedError("not_found", "That challenge was taken, withdrawn, or has expired.")
