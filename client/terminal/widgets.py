"""Parts that the screens share. Text reaches them as `Content`, so it is never read as markup."""

import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar, cast

from textual.app import App, RenderResult
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from ...game.text import printable
from .. import wording
from ..notices import Event
from .state import GameState

Answer = TypeVar("Answer")

# A press this soon after a change was aimed at what was there before.
REACTION_SECONDS = 0.5
_HURRY_SECONDS = 5


def styled(text: object, style: str = "") -> Content:
    return Content.styled(printable(text), style)


def draw_clock(seconds: float) -> Content:
    style = "bold reverse $error" if seconds <= _HURRY_SECONDS else "bold"
    return styled(wording.countdown(seconds), style)


class Drawing(Widget):
    """Shows what its function draws, as of the last refresh."""

    def __init__(self, draw: Callable[[], Content], id_: str) -> None:
        super().__init__(id=id_)
        self._draw = draw

    def render(self) -> RenderResult:
        return self._draw()


class MenuItem(NamedTuple):
    key: str
    label: Content
    hint: str
    act: Callable[[], Awaitable[object]]


class Menu(OptionList):
    """A titled list whose highlight stays on its choice while the list changes."""

    def __init__(self, title: str, empty: str = "") -> None:
        super().__init__(id=title.lower().replace(" ", "-"))
        self.border_title = title
        self._empty = empty
        self._choices: list[MenuItem] | None = None
        self._resting: tuple[str | None, float] = None, 0

    @property
    def choice(self) -> MenuItem | None:
        index = self.highlighted
        return self._choices[index] if self._choices and index is not None else None

    def show(self, choices: list[MenuItem], first: str | None = None) -> None:
        before, kept = self._choices, self.choice.key if self.choice else first
        self._choices = choices
        if before is not None and [old[:2] for old in before] == [new[:2] for new in choices]:
            return
        options = [Option(choice.label) for choice in choices]
        self.set_options(options or [Option(Content(self._empty), disabled=True)])
        if keys := [choice.key for choice in choices]:
            self.highlighted = keys.index(kept) if kept in keys else 0
            if before and kept not in keys:
                self._rest()

    async def on_option_list_option_selected(self) -> None:
        key, until = self._resting
        if (choice := self.choice) and (choice.key != key or time.monotonic() > until):
            self._rest()
            await choice.act()

    def _rest(self) -> None:
        self._resting = self.choice and self.choice.key, time.monotonic() + REACTION_SECONDS


class GameScreen(Screen[None]):
    def __init__(self, state: GameState) -> None:
        super().__init__()
        self.state = state
        self.client = state.client
        self.request = state.errands.run
        self.top_bar = Drawing(self._draw_top_bar, "top-bar")
        self._in_footer: dict[str, bool] = {}

    @property
    def game(self) -> App[None]:
        return cast(App[None], self.app)  # pyright: ignore[reportUnknownMemberType]

    def ask(
        self, dialog: Screen[Answer | None], then: Callable[[Answer], Awaitable[object]]
    ) -> None:
        """Calls `then` unless the player backs out."""

        async def answered(answer: Answer | None) -> None:
            if answer:
                await then(answer)

        if self.is_active:
            self.game.push_screen(dialog, answered)

    def copy(self, text: str) -> None:
        self.game.copy_to_clipboard(text)
        self.notify("Copied, if your terminal allows it.")

    def follow(self, event: Event) -> None:
        """Hears of each event, after the state has."""

    def allowed_actions(self) -> dict[str, bool]:
        """Each action that is not always on offer, and whether it is now."""
        return {}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.allowed_actions().get(action, True)

    def on_mount(self) -> None:
        self.set_interval(0.5, self.refresh_drawings)
        self.redraw()

    def redraw(self) -> None:
        self.refresh_drawings()
        # The footer is built anew each time, which is too slow to do for every throw.
        if (allowed := self.allowed_actions()) != self._in_footer:
            self._in_footer = allowed
            self.refresh_bindings()

    def refresh_drawings(self) -> None:
        for drawing in self.query(Drawing):
            drawing.refresh()

    def _draw_top_bar(self) -> Content:
        if not self.client.connected:
            right = styled(" Reconnecting... ", "bold reverse $warning")
        elif self.state.errands.slow:
            right = styled(" Waiting for the lobby... ", "bold reverse $warning")
        else:
            right = styled(self.client.player.name, "bold")
        left = Content.assemble(
            styled(f"{self.state.title or 'THROWDOWN'}  ", "bold $primary"),
            styled(self.state.place or "offline", "dim"),
        )
        room = max(self.top_bar.size.width - right.cell_length - 1, 1)
        return Content.assemble(left.truncate(room, ellipsis=True, pad=True), " ", right)
