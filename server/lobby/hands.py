"""The hands that wait for a friend. Their moves are in the store alone."""

from collections.abc import Coroutine, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ...game.protocol.messages import ChallengeClosed, ClosingReason, HandsChanged, PlayerInfo
from ...game.rules import Move
from ...game.scoring import FixedRounds
from ..errors import RefusalError
from ..fights.fights import FightOver
from ..ids import new_invite_code, read_invite_code
from ..players.accounts import Accounts
from ..players.blocks import Blocks
from ..players.online import OnlinePlayers
from ..store.hands import HandRow
from ..store.players import A_DAY
from ..store.store import Store
from .cool_downs import CoolDowns

HAND_LIFETIME = 7 * A_DAY
MAX_HANDS_OUT = 20


@dataclass(eq=False, slots=True)
class Hand:
    id: str  # its code
    by: PlayerInfo
    to: PlayerInfo | None
    format: FixedRounds
    created_at: float
    shown: bool = False  # it isn't until it is stored

    @property
    def people(self) -> list[str]:
        return [player.id for player in (self.by, self.to) if player]

    def is_for(self, player: str) -> bool:
        return self.to is not None and self.to.id == player


class Hands:
    def __init__(
        self,
        store: Store,
        accounts: Accounts,
        online: OnlinePlayers,
        blocks: Blocks,
        cool_downs: CoolDowns,
        chance: Random,
    ) -> None:
        self._store = store
        self._accounts = accounts
        self._online = online
        self._blocks = blocks
        self._cool_downs = cool_downs
        self._chance = chance
        # Oldest first.
        self._by_code: dict[str, Hand] = {}
        self._by_player: dict[str, list[Hand]] = {}
        accounts.renamed.listen(self._rename)
        accounts.expelled.listen(self._expel)
        blocks.added.listen(self._note_block)
        blocks.removed.listen(self._tell_of_hidden)

    async def restore(self) -> None:
        rows = await self._store.hands.waiting()
        ids = {id_ for row in rows for id_ in (row.player, row.recipient) if id_}
        players = await self._accounts.describe(ids)
        for code, by, to, rounds, created_at in rows:
            format_ = FixedRounds(rounds)
            self._add(Hand(code, players[by], players.get(to or ""), format_, created_at, True))

    def find(self, typed: str) -> Hand | None:
        hand = self._by_code.get(read_invite_code(typed))
        return hand if hand and self._is_good(hand) else None

    def concerning(self, player: str) -> list[Hand]:
        """Those by them and for them, newest first."""
        hands = filter(self._is_good, reversed(self._by_player.get(player, ())))
        return [hand for hand in hands if player in self._concerned(hand)]

    def people(self) -> Iterable[str]:
        return self._by_player.keys()

    def seconds_left(self, hand: Hand) -> float:
        return hand.created_at + HAND_LIFETIME - self._store.now()

    def leave(
        self, by: PlayerInfo, moves: Sequence[Move], to: PlayerInfo | None
    ) -> Coroutine[Any, Any, Hand]:
        """It counts against the limit at once. Await the result to have it stored and shown."""
        out = [hand for hand in self._by_player.get(by.id, ()) if hand.by.id == by.id]
        if len(out) >= MAX_HANDS_OUT:
            raise RefusalError("rate_limited.own_hands", count=MAX_HANDS_OUT)
        if to:
            self._blocks.require_unblocked(by.id, to)
            self._cool_downs.require_over(by.id, to)
            if any(hand.is_for(to.id) for hand in out):
                raise RefusalError("busy.hand_waiting", name=to.name)
        code, now = new_invite_code(self._chance), self._store.now()
        self._add(hand := Hand(code, by, to, FixedRounds(len(moves)), now))
        stored = self._store.hands.add(HandRow(code, by.id, to and to.id, len(moves), now), moves)

        async def show() -> Hand:
            try:
                await stored
            except Exception:
                self._remove(hand)
                raise
            hand.shown = True
            self._tell_of_change(self._concerned(hand))
            return hand

        return show()

    def take(self, hand: Hand) -> None:
        """It has become a fight, whose result will delete its moves."""
        self._remove(hand)
        self._tell_of_change(self._concerned(hand))

    def close(self, hand: Hand, reason: ClosingReason) -> None:
        def announce(_stored: object) -> None:
            for player in self._concerned(hand):
                self._online.tell(player, ChallengeClosed(hand.id, reason))
            self._tell_of_change(self._concerned(hand))

        self._remove(hand)
        self._cool_downs.note_closed(hand.by, hand.to, reason)
        self._store.hands.delete(hand.id).add_done_callback(announce)

    async def dismiss(self, player: str, fight: str) -> None:
        await self._store.hands.dismiss(player, fight)
        self._tell_of_change([player])

    def note_over(self, over: FightOver) -> None:
        if over.pairing.hand:
            self._tell_of_change(over.pairing.players[:1])

    def close_expired(self) -> None:
        while (oldest := next(iter(self._by_code.values()), None)) and self._is_expired(oldest):
            self.close(oldest, "expired")

    def _is_expired(self, hand: Hand) -> bool:
        return self.seconds_left(hand) <= 0

    def _is_good(self, hand: Hand) -> bool:
        return hand.shown and not self._is_expired(hand)

    def _concerned(self, hand: Hand) -> list[str]:
        """Those who know of it: one who has blocked its owner doesn't."""
        return [each for each in hand.people if hand.by.id not in self._blocks.blocked_by(each)]

    def _note_block(self, block: tuple[str, str]) -> None:
        player, pest = block
        for hand in [*self._by_player.get(player, ())]:
            if hand.is_for(pest):
                self.close(hand, "cancelled")  # or it would wait in their list, and refuse them
        self._tell_of_hidden(block)

    def _tell_of_hidden(self, block: tuple[str, str]) -> None:
        player, pest = block
        if any(hand.by.id == pest for hand in self._by_player.get(player, ())):
            self._tell_of_change([player])

    def _tell_of_change(self, players: Iterable[str]) -> None:
        for player in players:
            self._online.tell(player, HandsChanged())

    def _add(self, hand: Hand) -> None:
        self._by_code[hand.id] = hand
        for player in hand.people:
            self._by_player.setdefault(player, []).append(hand)

    def _remove(self, hand: Hand) -> None:
        for player in hand.people if self._by_code.pop(hand.id, None) else ():
            self._by_player[player].remove(hand)
            if not self._by_player[player]:
                del self._by_player[player]

    def _rename(self, player: PlayerInfo) -> None:
        for hand in self._by_player.get(player.id, ()):
            if player not in (hand.by, hand.to):
                hand.by, hand.to = (
                    (hand.by, player) if hand.is_for(player.id) else (player, hand.to)
                )
                self._tell_of_change(self._concerned(hand))

    def _expel(self, player: str) -> None:
        for hand in [*self._by_player.get(player, ())]:
            self.close(hand, "declined" if hand.is_for(player) else "cancelled")
