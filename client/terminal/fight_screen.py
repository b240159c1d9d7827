"""A fight, for one of its players or a spectator."""

import asyncio
from functools import partial
from itertools import accumulate
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Digits, Footer

from ...game.protocol import messages
from ...game.protocol.requests import Emote
from ...game.rules import Move, Seat
from ...game.scoring import FixedRounds
from .. import party_wording, wording
from ..fight_view import FightView
from ..notices import Disconnected, Event, RoundRestarted
from ..party_view import PartyView
from .dialogs import Confirm
from .early_throws import EarlyThrows
from .hands import draw_hand
from .party_screen import PartyScreen, withdraw_and_quit
from .plot import draw_plot
from .state import GameState
from .widgets import Drawing, GameScreen, draw_clock, styled

EMOTE_SECONDS = 4
RESULT_SECONDS = 2.5
SEAL_WAIT_SECONDS = 0.5

_CHECKS = {
    "sealed_first": "✓ Round {}: sealed before you threw",
    "matched": "✓ Round {}: the moves match their seals",
    "unseen": "",
}


class FightScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(m[0], f"throw('{m}')", m.title()) for m in Move),
        Binding("a", "rematch", "Rematch"),
        Binding("a", "watch_rematch", "Watch the rematch"),
        Binding("a", "leave_bot", "Accept"),
        Binding("backspace", "take_back", show=False),
        Binding("1", "emote('wave')", "Emote", key_display="1-6"),
        *(
            Binding(str(key), f"emote('{emote}')", show=False)
            for key, emote in list(enumerate(wording.EMOTES, start=1))[1:]
        ),
        Binding("escape", "resign", "Resign"),
        Binding("escape", "leave", "Lobby"),
        Binding("escape", "back_to_party", "Party"),
        Binding("q", "quit_game", "Quit"),
    ]

    def __init__(self, state: GameState, fight: FightView) -> None:
        super().__init__(state)
        self.fight = fight
        self._early = EarlyThrows(self.client, fight)
        self._quitting = False
        self._restarted: int | None = None
        self._emotes: dict[Seat, tuple[Emote, float]] = {}
        self._score = Digits(wording.score(fight))
        self._plot = Drawing(self._draw_plot, "plot")

    @property
    def _playing(self) -> bool:
        return self.fight is self.client.fight and not self.fight.result

    @property
    def _opponent(self) -> messages.FighterInfo:
        return self.fight.fighters[wording.sides(self.fight)[1]]

    @property
    def party(self) -> PartyView | None:
        """Where the player goes next, if this is a contest's fight of theirs."""
        if not self.fight.contest or self.fight is not self.client.fight:
            return None
        parties = self.client.parties.values()
        own = (
            each for each in parties if each.status and each.status.contest == self.fight.contest
        )
        return self.client.contesting or next(own, None)

    @property
    def _person_waiting(self) -> str | None:
        """The challenge for which the player may leave this fight, if it is against a bot."""
        waiting = self.state.hold or self.state.offer
        built_in = self._opponent.bot and self._opponent.id is None and not self.fight.daily
        return waiting.challenge if waiting and built_in and self._playing else None

    def compose(self) -> ComposeResult:
        near, far = wording.sides(self.fight)
        yield self.top_bar
        with Horizontal(id="ring"):
            yield Drawing(partial(self._draw_corner, near), "near")
            yield Vertical(self._score, Drawing(self._draw_middle, "clash"), id="middle")
            yield Drawing(partial(self._draw_corner, far), "far")
        yield Drawing(self._draw_notes, "notes")
        yield Drawing(self._draw_prompt, "prompt")
        yield Drawing(lambda: styled(self._news(), "bold $warning"), "news")
        yield self._plot
        yield Footer(compact=True)

    def follow(self, event: Event) -> None:
        if not isinstance(event, Disconnected) and getattr(event, "fight", None) != self.fight.id:
            return
        match event:
            case Disconnected() | messages.FightEnded() if self._quitting:
                self.game.exit()
            case Disconnected():
                self._drop_early_throws()
            case RoundRestarted():
                self._restarted = event.round
                self._drop_early_throws()
            case messages.FightEnded() if self.fight.contest:
                self.set_timer(RESULT_SECONDS, self.action_back_to_party)
            case messages.Emoted():
                until = asyncio.get_running_loop().time() + EMOTE_SECONDS
                self._emotes[event.seat] = event.emote, until
            case messages.RoundStarted() if self._early.held:
                self.call_next(self._release, event.round)
                self.set_timer(SEAL_WAIT_SECONDS, partial(self._release, event.round, True))
            case messages.Sealed() if self._early.held:
                self.call_next(self._release, event.round)
            case _:
                pass

    def redraw(self) -> None:
        super().redraw()
        self._score.update(wording.score(self.fight))
        self._plot.border_title = styled(self._plot_title())

    def allowed_actions(self) -> dict[str, bool]:
        mine = self.fight is self.client.fight
        return {
            "throw": self._playing,
            "resign": self._playing,
            "leave": not self._playing and not self.party,
            "back_to_party": not self._playing and self.party is not None,
            "rematch": mine and not self._playing and not self.fight.contest,
            "watch_rematch": not mine and self.fight.rematch is not None,
            "leave_bot": self._person_waiting is not None,
            "emote": mine and self.state.place is not None,
        }

    async def action_throw(self, move: str) -> None:
        if self.client.connected:
            await self._early.press(Move(move))
        else:
            self.state.tell("Not connected, so your throw was not sent.")
        self.refresh_drawings()

    def action_take_back(self) -> None:
        self._early.drop()
        self.refresh_drawings()

    async def action_rematch(self) -> None:
        await self.request("have a rematch", self.client.rematch())

    async def action_watch_rematch(self) -> None:
        if self.fight.rematch:
            await self.request("watch the rematch", self.client.watch(self.fight.rematch))

    def action_leave_bot(self) -> None:
        if challenge := self._person_waiting:
            self.ask(
                Confirm("Leave the bot, and fight whoever is waiting? It is no loss."),
                lambda _: self.request("accept", self.client.accept(challenge, leave_bot=True)),
            )

    async def action_emote(self, emote: Emote) -> None:
        await self.request("send an emote", self.client.emote(emote))

    def action_resign(self) -> None:
        self.ask(Confirm(self._giving_up() + "?"), lambda _: self._resign())

    async def action_leave(self) -> None:
        if not self.is_active:
            return
        self.dismiss()
        await self.client.watch_lobby(self.state.place is not None)
        if self.fight is not self.client.fight:
            await self.client.unwatch(self.fight.id)

    def action_back_to_party(self) -> None:
        if self.is_active and self.party:
            self.dismiss()
            self.game.push_screen(PartyScreen(self.state, self.party))

    def action_quit_game(self) -> None:
        if party := self.client.contesting:
            withdraw_and_quit(self, party)
            return

        async def resign_and_quit(_yes: bool) -> None:
            self._quitting = True
            if not await self._resign():
                self.game.exit()

        if self._playing:
            self.ask(Confirm(self._giving_up() + ", and quit?"), resign_and_quit)
        else:
            self.game.exit()

    async def _resign(self) -> bool:
        self._early.drop()
        return await self.request("resign", self.client.resign())

    async def _release(self, number: int, unsealed: bool = False) -> None:
        if number == self.fight.round:
            await self._early.release(unsealed=unsealed)
            self.refresh_drawings()

    def _drop_early_throws(self) -> None:
        """The fight may have moved on since they were chosen."""
        if (count := self._early.drop()) and self._playing:
            self.state.tell(f"Not sent: {wording.count(count, 'early throw')}.")

    def _giving_up(self) -> str:
        stopping = self._opponent.bot and isinstance(self.fight.format, FixedRounds)
        return f"Stop at {wording.score(self.fight)}" if stopping else "Resign this fight"

    def _draw_corner(self, seat: Seat) -> Content:
        fight = self.fight
        last = fight.history[-1] if fight.history else None
        move = last.moves[seat] if last else None
        caption = (move or "missed").upper() if last else ""
        colour = "$foreground" if move else "dim"
        if fight.move and not fight.result:
            # The last round's hands give way once the player has thrown in the next.
            move = fight.move if seat == fight.seat else None
            caption, colour = (move or "").upper(), "$primary" if move else "dim"
        elif last and last.winner is not None:
            colour = "$success" if last.winner == seat else "$error"
        hand = draw_hand(move, facing_left=seat != wording.sides(fight)[0])
        name = "(you)" if seat == fight.seat else "(bot)" if fight.fighters[seat].bot else ""
        return Content("\n").join(
            [
                styled(fight.fighters[seat].name, "bold") + styled(name and f" {name}", "dim"),
                self._draw_mood(seat),
                # Padded with no-break spaces, so that centring keeps the rows in line.
                Content.styled(hand.replace(" ", "\u00a0"), colour),
                styled(caption, f"bold {colour}"),
            ]
        )

    def _draw_mood(self, seat: Seat) -> Content:
        emote, until = self._emotes.get(seat, (None, 0))
        if emote and asyncio.get_running_loop().time() < until:
            return styled(f" {wording.emote(emote)} ", "bold reverse $accent")
        reaction = self.fight.reaction
        if reaction and reaction.seat == seat:
            return styled(f"{reaction.face}  {reaction.mood}", "$accent")
        thrown = self.fight.has_thrown(seat) and not self.fight.result
        return styled("has thrown" if thrown and seat != self.fight.seat else "", "$accent")

    def _draw_middle(self) -> Content:
        fight = self.fight
        lines = [styled(wording.terms(fight.format, fight.casual), "dim"), Content()]
        if fight.history and not (fight.move and not fight.result):
            last = fight.history[-1]
            lines += [
                styled(wording.clash(last), "bold"),
                styled(wording.round_outcome(fight, last)),
            ]
        return Content("\n").join(lines)

    def _draw_notes(self) -> Content:
        fight, reaction = self.fight, self.fight.reaction
        if warning := wording.distrust(fight):
            seals = styled(f" {warning} ", "bold reverse $error")
        elif self._restarted == fight.round and not fight.result:
            seals = styled(wording.restarted(fight.round), "bold $warning")
        elif wording.missed_last_round(fight):
            seals = styled(wording.MISSED, "bold $warning")
        else:
            last = len(fight.history)
            seals = styled(_CHECKS[fight.checks.get(last, "unseen")].format(last), "$success")
        why = ""
        if reaction and reaction.reason:
            why = f"{fight.fighters[reaction.seat].name}: “{reaction.reason}”"
        return Content("\n").join([seals, styled(why, "italic")])

    def _draw_prompt(self) -> Content:
        fight = self.fight
        if ended := fight.result:
            colour = "$success" if ended.winner == fight.seat is not None else "$foreground"
            result = styled(f"  {wording.result(fight, ended)}  ", f"bold reverse {colour}")
            return Content("  ").join([result, *map(styled, wording.aftermath(fight, ended))])
        if not self.client.connected:
            task = "Reconnecting"
        elif fight.can_throw:
            task = "Your move: R, P or S"
        elif fight.seat is None:
            task = "Watching"
        elif wording.is_decided(fight):
            task = "Waiting for the result"
        elif fight.move and not fight.has_thrown(fight.seat):
            task = "Sending your throw"
        else:
            task = f"Waiting for {self._opponent.name}"
        parts = [styled(wording.round_title(fight)), styled(task, "bold $primary")]
        if (seconds := fight.seconds_left) is not None:
            parts.append(draw_clock(seconds))
        return Content("   ·   ").join(parts)

    def _news(self) -> str:
        if (held := self._early.held) and self._playing:
            more = f" and {len(held) - 1} more" if len(held) > 1 else ""
            return f"Next: {held[0]}{more}. Backspace takes back."
        if (party := self.client.contesting) and not self._playing:
            return party_wording.next_step(party, self.client.player)
        if self.fight.rematch and self.fight is not self.client.fight:
            return "They are having a rematch. Press A to watch."
        offer = None if self.state.hold else self.state.offer
        answerable = self._person_waiting or (offer and offer.rematch == self.fight.id)
        return self.state.news("Press A." if answerable else "")

    def _plot_title(self) -> str:
        return f"{self.fight.fighters[self.fight.seat or 0].name}'s lead"

    def _draw_plot(self) -> Content:
        near, far = wording.sides(self.fight)
        steps = ((round_.winner == near) - (round_.winner == far) for round_ in self.fight.history)
        return draw_plot(list(accumulate(steps, initial=0)), *self._plot.size)
