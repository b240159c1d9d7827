"""A hand, a daily try or a rung: a fight that shows all its moves, and has more to say after."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from ...game.protocol import messages
from ...game.text import printable
from ..errors import ClientError
from ..fight_view import FightView
from ..notices import Event
from . import solo_wording
from .fight_screen import FightScreen
from .hand_menus import ask_for_hand
from .report_screen import draw_lines
from .solo_reports import read_epilogue
from .state import GameState
from .strip import draw_strip
from .widgets import styled


class SoloFightScreen(FightScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "send_back", "Send one back"),
        Binding("c", "copy_result", "Copy"),
        Binding("n", "next_rung", "Next rung"),
    ]

    def __init__(self, state: GameState, fight: FightView) -> None:
        super().__init__(state, fight)
        self._told = False

    @property
    def _to_share(self) -> list[str]:
        daily = self.state.solo.daily
        is_this = daily and daily.latest and daily.latest.fight == self.fight.id
        return solo_wording.to_share(daily) if daily and is_this else []

    @property
    def _next_rung(self) -> str | None:
        ladder = self.state.solo.ladder
        over = self.fight.rung and self.fight.result and self.fight is self.client.fight
        bot = ladder.next if ladder and over else None
        return bot if bot != self.fight.fighters[1].name else None

    def follow(self, event: Event) -> None:
        super().follow(event)
        if isinstance(event, messages.FightEnded | messages.Welcome) and self.fight.result:
            self.run_worker(self._conclude, exclusive=True)

    def allowed_actions(self) -> dict[str, bool]:
        fight, allowed = self.fight, super().allowed_actions()
        ids = [fighter.id for fighter in fight.fighters]
        return allowed | {
            "rematch": allowed["rematch"] and not fight.daily,
            "send_back": bool(fight.hand and fight.result and self.client.player.id in ids),
            "copy_result": bool(self._to_share),
            "next_rung": self._next_rung is not None,
        }

    async def action_send_back(self) -> None:
        await ask_for_hand(self, self.fight.id)

    def action_copy_result(self) -> None:
        if lines := self._to_share:
            self.copy("\n".join(map(printable, lines)))

    async def action_next_rung(self) -> None:
        if bot := self._next_rung:
            await self.state.open("rung", bot)

    def action_quit_game(self) -> None:
        if self.fight.daily and not self.client.contesting:
            self.game.exit()  # The try is kept.
        else:
            super().action_quit_game()

    async def _conclude(self) -> None:
        fight, client = self.fight, self.client
        if any(hand.fight == fight.id for hand in self.state.solo.hands.played):
            await client.dismiss_hand(fight.id)
        if self._told:
            return
        try:
            lines = await read_epilogue(fight, client, self.state.api)
        except ClientError as error:
            self.state.tell(str(error))
            return
        if lines:
            self._told = True
            self.query_one("#ring").display = False
            await self.mount(Static(draw_lines(lines), id="epilogue"), after="#ring")

    def _giving_up(self) -> str:
        if self.fight.daily:
            return f"End your one try with {self.fight.score[0]} won"
        return "Give up this rung" if self.fight.rung else super()._giving_up()

    def _plot_title(self) -> str:
        fight, ladder = self.fight, self.state.solo.ladder
        if fight.hand:
            return f"{fight.fighters[0].name} threw ahead"
        if fight.daily:
            return "Every round" if fight.result else "It follows one hidden rule. Can you spot it?"
        rung = ladder.rung(fight.fighters[1].name) if ladder else None
        return f"{self.state.title_of(rung.bot)}: {solo_wording.goal(rung)}" if rung else ""

    def _draw_plot(self) -> Content:
        strip = draw_strip(self.fight, self._plot.size.width)
        return Content("\n").join([strip, Content(), styled("A capital won its round.", "dim")])
