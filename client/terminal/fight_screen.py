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
from .. import wording
from ..fight_view import FightView
from ..notices import Event, RoundRestarted
from .dialogs import Confirm
from .hands import draw_hand
from .plot import draw_plot
from .state import GameState
from .widgets import Drawing, GameScreen, styled

EMOTE_SECONDS = 4
HURRY_SECONDS = 5

_CHECKS = {
    "sealed_first": "✓ Round {}: sealed before you threw",
    "matched": "✓ Round {}: the moves match their seals",
    "unseen": "",
}


class FightScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(f"{m[0]},{m[0].upper()}", f"throw('{m}')", m.title()) for m in Move),
        Binding("a,A", "rematch", "Rematch"),
        Binding("1", "emote('wave')", "Emote", key_display="1-6"),
        *(
            Binding(str(key), f"emote('{emote}')", show=False)
            for key, emote in list(enumerate(wording.EMOTES, start=1))[1:]
        ),
        Binding("escape", "resign", "Resign"),
        Binding("escape", "leave", "Lobby"),
        Binding("q", "quit_game", "Quit"),
    ]

    def __init__(self, state: GameState, fight: FightView) -> None:
        super().__init__(state)
        self.fight = fight
        self._restarted: int | None = None
        self._emotes: dict[Seat, tuple[Emote, float]] = {}
        self._score = Digits(wording.score(fight))
        self._plot = Drawing(self._draw_plot, "plot")
        self._plot.border_title = styled(f"{fight.fighters[fight.seat or 0].name}'s lead")

    @property
    def _playing(self) -> bool:
        return self.fight is self.client.fight and not self.fight.result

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
        self._score.update(wording.score(self.fight))
        if isinstance(event, RoundRestarted) and event.fight == self.fight.id:
            self._restarted = event.round
        elif isinstance(event, messages.Emoted) and event.fight == self.fight.id:
            until = asyncio.get_running_loop().time() + EMOTE_SECONDS
            self._emotes[event.seat] = event.emote, until

    def allowed_actions(self) -> dict[str, bool]:
        mine = self.fight is self.client.fight
        return {
            "throw": self._playing,
            "resign": self._playing,
            "leave": not self._playing,
            "rematch": mine and not self._playing,
            "emote": mine and self.state.place is not None,
        }

    async def action_throw(self, move: str) -> None:
        await self.client.throw(move)
        self.refresh_drawings()

    async def action_rematch(self) -> None:
        await self.client.rematch()

    async def action_emote(self, emote: Emote) -> None:
        await self.client.emote(emote)

    def action_resign(self) -> None:
        self.ask(Confirm(self._giving_up() + "?"), lambda _: self.client.resign())

    async def action_leave(self) -> None:
        if not self.is_active:
            return
        self.dismiss()
        await self.client.watch_lobby(self.state.place is not None)
        if self.fight is not self.client.fight:
            await self.client.unwatch(self.fight.id)

    def action_quit_game(self) -> None:
        async def resign_and_quit(_yes: bool) -> None:
            await self.client.resign()
            self.game.exit()

        if self._playing:
            self.ask(Confirm(self._giving_up() + ", and quit?"), resign_and_quit)
        else:
            self.game.exit()

    def _giving_up(self) -> str:
        built_in = any(fighter.bot and fighter.id is None for fighter in self.fight.fighters)
        stopping = built_in and isinstance(self.fight.format, FixedRounds)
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
            return styled(f" {wording.EMOTES[emote]} ", "bold reverse $accent")
        reaction = self.fight.reaction
        if reaction and reaction.seat == seat:
            return styled(f"{reaction.face}  {reaction.mood}", "$accent")
        thrown = self.fight.has_thrown(seat) and not self.fight.result
        return styled("has thrown" if thrown and seat != self.fight.seat else "", "$accent")

    def _draw_middle(self) -> Content:
        fight = self.fight
        lines = [styled(fight.format, "dim"), Content()]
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
        else:
            task = f"Waiting for {fight.fighters[wording.sides(fight)[1]].name}"
        of = f" of {fight.format.rounds}" if isinstance(fight.format, FixedRounds) else ""
        parts = [styled(f"Round {fight.round}{of}"), styled(task, "bold $primary")]
        if (seconds := fight.seconds_left) is not None:
            style = "bold reverse $error" if seconds <= HURRY_SECONDS else "bold"
            parts.append(styled(wording.countdown(seconds), style))
        return Content("   ·   ").join(parts)

    def _news(self) -> str:
        """Who else is waiting on the player."""
        state = self.state
        if state.hold:
            return wording.held(state.hold, self.client.player)
        if offer := next(reversed(state.incoming.values()), None):
            how = "Press A." if offer.rematch == self.fight.id else "Answer in the lobby."
            return f"{wording.challenged(offer)} {how}"
        if (wait := state.wait) and wait.opened.to:
            return f"Waiting for {wait.opened.to.name}."
        return ""

    def _draw_plot(self) -> Content:
        near, far = wording.sides(self.fight)
        steps = ((round_.winner == near) - (round_.winner == far) for round_ in self.fight.history)
        return draw_plot(list(accumulate(steps, initial=0)), *self._plot.size)
