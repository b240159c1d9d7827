"""Who fights whom. Players are ids here.

No decision has an `await` in the middle, so of whatever arrives together (accepts, a cancel, the
watcher) exactly one takes effect, and nobody is ever in two fights.
"""

from collections.abc import Coroutine
from random import Random
from typing import Any

from ...bots import daily
from ...bots.ladder import LADDER
from ...bots.registry import FALLBACK, ROSTER
from ...game.protocol.messages import ChallengeClosed, PlayerInfo
from ...game.scoring import FixedRounds, Format
from ..errors import RefusalError
from ..fights.fights import Fights, FightTerms
from ..ids import new_id, new_invite_code
from ..players.blocks import Blocks
from ..players.online import OnlinePlayers
from ..settings import Settings
from ..store.fights import Pairing
from .board import ChallengeBoard
from .bot_seats import BotSeatCount
from .challenges import Challenge
from .cool_downs import CoolDowns
from .hands import Hand, Hands
from .roll import Roll


class Matchmaker:
    """`fallbacks` counts the challenges that the watcher took."""

    def __init__(
        self,
        online: OnlinePlayers,
        blocks: Blocks,
        cool_downs: CoolDowns,
        roll: Roll,
        board: ChallengeBoard,
        hands: Hands,
        fights: Fights,
        settings: Settings,
        chance: Random,
    ) -> None:
        self.fallbacks = 0
        self._online = online
        self._blocks = blocks
        self._cool_downs = cool_downs
        self._roll = roll
        self._board = board
        self._hands = hands
        self._fights = fights
        self._settings = settings
        self._chance = chance
        self._bot_seats = BotSeatCount(online)
        fights.begun.listen(self._bot_seats.note_begun)
        fights.over.listen(self._bot_seats.note_over)
        roll.freed.listen(self.seat_holder)
        fights.begun.listen(cool_downs.note_begun)
        blocks.added.listen(board.note_block)
        board.wait_over.listen(self._on_wait_over)

    def challenge_anyone(self, player: str, format_: Format, *, casual: bool) -> None:
        self._roll.require_free(player)
        by = self._online[player].info
        challenge = Challenge(new_id(self._chance), "open", by, format_, casual=casual)
        for waiting in self._board.open_like(challenge):
            if waiting.by.id != player and not self._blocks.between(player, waiting.by.id):
                self._start(waiting, player)
                return
        self._board.post(challenge, self._settings.bot_after)

    def challenge_player(
        self, player: str, to: str, format_: Format, rematch: Pairing | None = None, *, casual: bool
    ) -> None:
        if to == player:
            raise RefusalError("own_challenge.yourself")
        self._roll.require_free(player)
        by, target = self._online[player].info, self._online[to].info
        self._blocks.require_unblocked(player, target)
        theirs = self._board.challenge_of(to)
        if theirs and theirs.is_for(player) and (theirs.format, theirs.casual) == (format_, casual):
            self._start(theirs, player)
            return
        self._cool_downs.require_over(player, target)
        challenge = Challenge(new_id(self._chance), "direct", by, format_, target, casual=casual)
        challenge.unheard = player in self._blocks.blocked_by(to)
        if rematch:
            challenge.rematch, challenge.listed = rematch.fight, rematch.listed
        self._board.post(challenge, self._settings.friend_wait)

    def challenge_bot(
        self, player: str, bot: str, format_: Format, rematch: Pairing | None = None
    ) -> None:
        if (name := bot.strip().lower()) not in ROSTER:
            raise RefusalError("not_found.bot", bots=", ".join(ROSTER))
        listed, follows = (rematch.listed, rematch.fight) if rematch else (True, None)
        self.begin(self._against(name, player, format_)._replace(listed=listed, rematch=follows))

    def play_daily(self, player: str, day: str) -> None:
        terms = self._against(daily.DAILY, player, FixedRounds(daily.ROUNDS))
        self.begin(terms._replace(listed=False, daily=day))

    def play_rung(self, player: str, bot: str, follows: str | None = None) -> None:
        if (rung := LADDER.get(bot.strip().lower())) is None:
            raise RefusalError("not_found.rung", bots=", ".join(LADDER))
        terms = self._against(rung.bot, player, FixedRounds(rung.rounds))
        self.begin(terms._replace(rematch=follows, rung=True))

    def invite(self, player: str, format_: Format, *, casual: bool) -> Coroutine[Any, Any, None]:
        """Await the result to have it stored and shown."""
        code, by = new_invite_code(self._chance), self._online[player].info
        invite = Challenge(code, "invite", by, format_, listed=False, casual=casual)
        return self._board.post_invite(invite, self._settings.friend_wait)

    def rematch(self, player: str, last: Pairing) -> None:
        if player not in last.players:
            raise RefusalError("not_seated.rematch")
        if last.daily:
            raise RefusalError("busy.daily_over")
        now = self._roll.fight_of(player)
        if now and now.fight != last.fight and _sides(now) == _sides(last):
            return  # a second press, or both pressed: the rematch is already on
        self._roll.require_free(player)
        if last.bot and last.rung:
            self.play_rung(player, last.bot, last.fight)
        elif last.bot:
            self.challenge_bot(player, last.bot, last.format, last)
        elif (opponent := last.opponent_of(player)) in self._online:
            self.challenge_player(player, opponent, last.format, last, casual=last.casual)
        else:
            raise RefusalError("not_found.opponent_left")

    def accept(self, player: str, challenge: Challenge, *, leave_bot: bool) -> None:
        """With `leave_bot`, a fight against a bot is stopped, but only as the new one starts."""
        is_own = challenge.by.id == player
        if is_own and not leave_bot:
            raise RefusalError("own_challenge")
        self._require_able(player, challenge.by, challenge.to, leave_bot=leave_bot)
        if is_own:
            if challenge.holder is None:
                raise RefusalError("not_found.holder_left")
            self._start(challenge, challenge.holder.id)
        elif challenge.holder and not challenge.is_held_by(player):
            raise RefusalError("busy.invite_held")
        elif challenge.kind != "invite" or self._is_ready(challenge.by.id):
            self._start(challenge, player)
        else:
            self._board.hold(challenge, self._online[player].info)

    def accept_hand(self, player: str, hand: Hand, *, leave_bot: bool) -> None:
        if hand.by.id == player:
            raise RefusalError("own_challenge")
        self._require_able(player, hand.by, hand.to, leave_bot=leave_bot)
        self._hands.take(hand)
        players = [hand.by, self._online[player].info]
        self.begin(FightTerms(players, None, hand.format, False, hand.id, hand=True))

    def decline(self, player: str, challenge: Challenge) -> None:
        if challenge.is_held_by(player):
            self._board.release(player, "declined")
        elif challenge.reaches(player):
            self._board.close(challenge, "declined")
        else:
            raise no_such_challenge()

    def skip_wait(self, player: str, challenge: Challenge) -> None:
        if challenge.by.id != player:
            raise no_such_challenge()
        self._roll.require_free(player)
        self._board.skip_wait(challenge)
        self._seat_watcher(challenge)

    def seat_holder(self, player: str) -> None:
        """If someone is waiting on this player's invite and they can now play, start the fight."""
        if (invite := self._board.invite_of(player)) and invite.holder and self._is_ready(player):
            self._start(invite, invite.holder.id)

    def begin(self, terms: FightTerms) -> None:
        """Any fight that its players are in is stopped for it."""
        players = [player.id for player in (terms.players[1:] if terms.hand else terms.players)]
        for player in players:
            self._board.stop_waiting(player)
        in_the_way = [now.fight for now in map(self._roll.fight_of, players) if now]
        self._fights.start(terms, calling_off=in_the_way)

    def reserve(self, player: str) -> None:
        """Take someone who could be free into a contest, until the roll notes them out."""
        self._roll.note_entered(player)
        self._board.stop_waiting(player)
        if (now := self._roll.fight_of(player)) and now.bot:
            self._fights.call_off(now.fight)

    def _against(self, bot: str, player: str, format_: Format) -> FightTerms:
        self._roll.require_free(player)
        if self._settings.rate_limit:
            self._bot_seats.require_room(bot, player)
        return FightTerms([self._online[player].info], bot, format_, listed=True)

    def _require_able(
        self, player: str, by: PlayerInfo, to: PlayerInfo | None, *, leave_bot: bool
    ) -> None:
        """To accept. Someone who is blocked hears only what a latecomer would."""
        if (to and to.id != player) or player in self._blocks.blocked_by(by.id):
            raise no_such_challenge()
        self._blocks.require_unblocked(player, by)
        if not (leave_bot and self._roll.could_be_free(player)):
            self._roll.require_free(player)

    def _is_ready(self, player: str) -> bool:
        return self._online.is_looking(player) and self._roll.is_free(player)

    def _on_wait_over(self, challenge: Challenge) -> None:
        by = challenge.by.id
        waits_elsewhere = self._board.challenge_of(by) or self._board.held_by(by)
        if challenge.kind != "invite" or (self._is_ready(by) and not waits_elsewhere):
            self._seat_watcher(challenge)

    def _seat_watcher(self, challenge: Challenge) -> None:
        self.fallbacks += 1
        terms = FightTerms([challenge.by], FALLBACK, challenge.format, challenge.listed)
        if challenge.kind == "invite":
            self.begin(terms)  # friends read links late, so the invite outlives this fight
            return
        if challenge.to and not challenge.unheard:
            self._online.tell(challenge.to.id, ChallengeClosed(challenge.id, "expired"))
        self._board.take(challenge)
        self.begin(terms._replace(challenge=challenge.id))

    def _start(self, challenge: Challenge, accepter: str) -> None:
        self._board.take(challenge)
        players, listed = [challenge.by, self._online[accepter].info], challenge.listed
        terms = FightTerms(players, None, challenge.format, listed, challenge.id, challenge.rematch)
        self.begin(terms._replace(casual=challenge.casual))


def no_such_challenge() -> RefusalError:
    return RefusalError("not_found.challenge")


def _sides(pairing: Pairing) -> set[str | None]:
    return {*pairing.players, pairing.bot}
