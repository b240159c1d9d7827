"""The lobby: whom to fight, what to watch, and the player's settings."""

import re
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Footer, Static

from ...game.protocol.messages import ListedPlayer, PlayerInfo, Welcome
from ...game.scoring import MAX_FIRST_TO, MAX_ROUNDS, FirstTo, FixedRounds, Format
from ...game.text import printable
from .. import old_lobby, wording
from ..notices import Event
from ..solo_view import PlayedHand, WaitingHand
from .bot_screens import bot_choices
from .dialogs import Ask, Confirm
from .hand_menus import HandMenus
from .people_menus import PeopleMenus
from .pests import PestsScreen, deal_with
from .report_screen import REPORT_KEYS, ReportScreen, draw_tabs
from .reports import ReportName
from .state import GameState
from .widgets import Drawing, GameScreen, Menu, styled

_FORMAT_HELP = f'"first to N" (up to {MAX_FIRST_TO}) or "N rounds" (up to {MAX_ROUNDS})'


def parse_format(text: str) -> Format | None:
    found = re.fullmatch(r"(?:first to)? *(\d{1,4}) *(r|rounds?)?", text.strip().lower())
    if not found:
        return None
    count = int(found[1])
    if found[2]:
        return FixedRounds(count) if 1 <= count <= MAX_ROUNDS else None
    return FirstTo(count) if 1 <= count <= MAX_FIRST_TO else None


class LobbyScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *REPORT_KEYS,
        Binding("escape", "stop_waiting", "Cancel"),
        Binding("w", "skip_wait", "Watcher"),
        Binding("c", "copy_link", "Copy"),
        Binding("d", "decline", "Decline"),
        Binding("d", "decline_hand", "Decline"),
        Binding("d", "withdraw_hand", "Withdraw"),
        Binding("d", "dismiss_hand", "Dismiss"),
        Binding("f", "set_format", "Format"),
        Binding("n", "rename", "Name"),
        Binding("m", "toggle_memory", "Memory"),
        Binding("x", "forget", "Forget"),
        Binding("b", "deal_with_pest", show=False),
        Binding("p", "pests", show=False),
        Binding("u", "toggle_casual", show=False),
        Binding("q", "app.quit", "Quit"),
        Binding("right", "app.focus_next", show=False, priority=True),
        Binding("left", "app.focus_previous", show=False, priority=True),
    ]

    def __init__(self, state: GameState) -> None:
        super().__init__(state)
        self._humans = PeopleMenus(self)
        self._bots = Menu("Bots")
        self._hands = HandMenus(self)
        self._rules = Static()
        self._about = VerticalScroll(self._rules, id="about")
        self._about.border_title = "About"
        self._about.display = False

    @property
    def _pest(self) -> PlayerInfo | ListedPlayer | None:
        """Whom the highlighted line is about, or else the oldest challenger."""
        state, hand = self.state, self._hands.chosen
        if isinstance(hand, WaitingHand) and self._hands.away.has_focus:
            return hand.by
        people: dict[str, PlayerInfo | ListedPlayer] = {}
        if state.lobby:
            people |= {player.id: player for player in state.lobby.players}
            people |= {offer.challenge: offer.by for offer in state.lobby.challenges}
        people |= {offer.challenge: offer.by for offer in state.incoming.values()}
        choice = self.focused.choice if isinstance(self.focused, Menu) else None
        key = choice.key if choice and choice.key in people else next(iter(state.incoming), "")
        return people.get(key)

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield Drawing(self._draw_tabs, "tabs")
        with Horizontal(id="menus"):
            if self.state.place:
                humans = self._humans
                yield Vertical(humans.play, humans.people, humans.fights, id="humans")
            yield Vertical(self._bots, self._hands.away, self._hands.out, self._about, id="alone")
        yield Drawing(self._draw_status, "status")
        yield Footer(compact=True)

    def follow(self, event: Event) -> None:
        if isinstance(event, Welcome):
            self._show_rules()

    def on_mount(self) -> None:
        self._show_rules()

    def redraw(self) -> None:
        super().redraw()
        state = self.state
        self._bots.show(bot_choices(self))
        self._bots.border_subtitle = state.settings
        self._hands.redraw()
        if state.place:
            self._humans.redraw()

    def on_option_list_option_highlighted(self) -> None:
        super().redraw()

    def on_descendant_focus(self) -> None:
        super().redraw()

    def allowed_actions(self) -> dict[str, bool]:
        wait, hand = self.state.wait, self._hands.chosen
        played, own = isinstance(hand, PlayedHand), self._hands.out.has_focus
        return {
            "stop_waiting": bool(wait or self.state.hold),
            "skip_wait": bool(wait and wait.seconds_left),
            "copy_link": bool(wait and wait.opened.link),
            "decline": bool(self.state.incoming) and not hand,
            "decline_hand": bool(hand) and not (played or own),
            "withdraw_hand": bool(hand) and own,
            "dismiss_hand": played,
            "pests": self.state.place is not None,
            "toggle_casual": self.state.place is not None,
        }

    def action_report(self, name: ReportName) -> None:
        if self.is_active:
            self.game.push_screen(ReportScreen(self.state, name))

    async def action_stop_waiting(self) -> None:
        hold, wait = self.state.hold, self.state.wait
        if hold and hold.by.id != self.client.player.id:
            await self._decline("stop waiting", hold.challenge)
        elif wait:
            wish = "cancel your invite" if wait.opened.link else "cancel your challenge"
            await self.request(wish, self.client.cancel(wait.opened.challenge))

    async def action_skip_wait(self) -> None:
        if wait := self.state.wait:
            await self.request("fight the watcher", self.client.skip_wait(wait.opened.challenge))

    def action_copy_link(self) -> None:
        if (wait := self.state.wait) and wait.opened.link:
            self.copy(printable(wait.opened.link))

    async def action_decline_hand(self) -> None:
        await self._hands.drop_chosen()

    # One deed, under the three names that the footer shows.
    action_withdraw_hand = action_dismiss_hand = action_decline_hand

    async def action_decline(self) -> None:
        """The highlighted challenge, or else the oldest."""
        choice, incoming = self._humans.play.choice, self.state.incoming
        challenge = choice.key if choice and choice.key in incoming else next(iter(incoming), None)
        if challenge:
            await self._decline("decline", challenge)

    def action_deal_with_pest(self) -> None:
        if (who := self._pest) and self._lobby_has(old_lobby.PEACE):
            deal_with(self, who)

    def action_pests(self) -> None:
        if self.is_active and self._lobby_has(old_lobby.PEACE):
            self.game.push_screen(PestsScreen(self.state))

    def action_toggle_casual(self) -> None:
        if self.state.casual or self._lobby_has(old_lobby.CASUAL):
            self.state.casual = not self.state.casual
            self.redraw()

    def action_set_format(self) -> None:
        async def use(text: str) -> None:
            if format_ := parse_format(text):
                self.state.format = format_
                self.redraw()
            else:
                self.notify(f"A format is {_FORMAT_HELP}.", severity="warning")

        self.ask(Ask(f"Format: {_FORMAT_HELP}", str(self.state.format)), use)

    def action_rename(self) -> None:
        self.ask(
            Ask("Your name", printable(self.client.player.name)),
            lambda name: self.request(f"be called {name}", self.client.rename(name)),
        )

    async def action_toggle_memory(self) -> None:
        await self.request("switch the bots' memory", self.client.remember(not self.state.remember))

    def action_forget(self) -> None:
        done = partial(self.notify, "The bots have forgotten your fights so far.")
        self.ask(
            Confirm("Have the bots forget all your fights so far?"),
            lambda _: self.request("have the bots forget", self.client.forget(), done),
        )

    def _lobby_has(self, feature: str) -> bool:
        """If not, the player is told."""
        if self.client.lobby_is_old:
            self.state.tell(old_lobby.too_old_for(feature))
        return not self.client.lobby_is_old

    def _show_rules(self) -> None:
        self._rules.update(Content("\n").join(map(styled, self.state.about)))
        self._about.display = bool(self.state.about)

    async def _decline(self, wish: str, challenge: str) -> None:
        await self.request(wish, self.client.decline(challenge), lambda: self.state.drop(challenge))

    def _draw_tabs(self) -> Content:
        casual = f"Casual: {'on' if self.state.casual else 'off'}"
        more = [("p", "Pests"), ("u", casual)] if self.state.place else []
        return draw_tabs(None, *more)

    def _draw_status(self) -> Content:
        state, lines = self.state, list[Content]()
        if state.hold:
            lines.append(styled(wording.held(state.hold, self.client.player), "bold $warning"))
            if state.hold.by.id == self.client.player.id:
                lines.append(styled("The fight starts when you come back to this window."))
        elif wait := state.wait:
            lines.append(styled(wording.waiting(wait.opened, wait.seconds_left), "bold $warning"))
            if wait.opened.link:
                lines.append(styled(wait.opened.link, "underline"))
                if state.local_only:
                    lines.append(styled(wording.LOCAL_ONLY, "dim"))
        if isinstance(self.focused, Menu) and self.focused.choice:
            lines.append(styled(self.focused.choice.hint))
        moving = "Tab changes list. " if state.place else ""
        lines.append(styled(f"{moving}Up and Down choose. Enter starts.", "dim"))
        return Content("\n").join(lines)
