"""Ranks, the player's record and their tells."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Footer, Static

from ...game.protocol import messages
from ..errors import ClientError
from ..notices import Event
from .dialogs import Confirm
from .report_lines import ReportLine
from .reports import ReportName, read_report
from .state import GameState
from .widgets import Drawing, GameScreen, styled

_STYLES = {"text": "", "heading": "bold $primary", "note": "dim", "own": "bold $accent"}
_TABS: dict[ReportName, tuple[str, str]] = {
    "ranks": ("r", "Ranks"),
    "record": ("y", "Your record"),
    "tells": ("t", "Your tells"),
}
REPORT_KEYS = [Binding(key, f"report('{name}')", show=False) for name, (key, _) in _TABS.items()]


def draw_lines(lines: list[ReportLine]) -> Content:
    return Content("\n").join(styled(text, _STYLES[kind]) for text, kind in lines)


def draw_tabs(shown: ReportName | None, *more: tuple[str, str]) -> Content:
    """`more` are further keys, each with its title."""
    chosen = _TABS[shown] if shown else None
    return Content("   ").join(
        styled(f"{key} ", "bold $primary")
        + styled(title, "bold underline" * ((key, title) == chosen))
        for key, title in (*_TABS.values(), *more)
    )


class ReportScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *REPORT_KEYS,
        Binding("escape", "leave", "Lobby"),
        Binding("l", "sign_in_link", "Sign-in link"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, state: GameState, shown: ReportName) -> None:
        super().__init__(state)
        self._shown: ReportName = shown
        self._text = Static()

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield Drawing(lambda: draw_tabs(self._shown), "tabs")
        yield VerticalScroll(self._text, id="report")
        yield Drawing(self._draw_news, "news")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.action_report(self._shown)

    def follow(self, event: Event) -> None:
        if isinstance(event, messages.Welcome | messages.Account):
            self.action_report(self._shown)

    def allowed_actions(self) -> dict[str, bool]:
        return {"sign_in_link": self._shown == "record" and self.state.place is not None}

    def action_report(self, name: ReportName) -> None:
        self._shown = name
        self._show([ReportLine("Asking the lobby...", "note")])
        self.redraw()
        self.run_worker(self._load, exclusive=True)

    def action_leave(self) -> None:
        if self.is_active:
            self.dismiss()

    def action_sign_in_link(self) -> None:
        async def show(_yes: bool) -> None:
            link = f"{self.state.link}#/carry/{self.client.token}"
            self.game.copy_to_clipboard(link)
            how = "Open it on your other device. It is copied, if your terminal allows that."
            self._show([ReportLine(link), ReportLine(how, "note")])

        self.ask(Confirm("Whoever has your sign-in link can play as you. Show it?"), show)

    async def _load(self) -> None:
        try:
            self._show(await read_report(self._shown, self.state.api, self.client.player))
        except ClientError as error:
            again = f"Press {_TABS[self._shown][0].upper()} to try again."
            self._show([ReportLine(str(error)), ReportLine(again, "note")])

    def _show(self, lines: list[ReportLine]) -> None:
        self._text.update(draw_lines(lines))

    def _draw_news(self) -> Content:
        return styled(self.state.news(), "bold $warning")
