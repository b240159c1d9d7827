"""A screen that is one list."""

from abc import abstractmethod
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Footer

from .widgets import Drawing, GameScreen, Menu, styled


class ListScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", "Lobby"),
        Binding("q", "app.quit", "Quit"),
    ]
    heading: ClassVar[str]

    @abstractmethod
    def fill(self, menu: Menu) -> None: ...

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield Menu(self.heading)
        yield Drawing(self._draw_status, "status")
        yield Drawing(lambda: styled(self.state.news(), "bold $warning"), "news")
        yield Footer(compact=True)

    def redraw(self) -> None:
        super().redraw()
        for menu in self.query(Menu):
            self.fill(menu)

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_drawings()

    def action_leave(self) -> None:
        if self.is_active:
            self.dismiss()

    def _draw_status(self) -> Content:
        choice = self.query_one(Menu).choice
        return styled(choice.hint if choice else "")
