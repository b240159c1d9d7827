"""The lobby: whom to fight, what to watch, and the player's settings."""

import contextlib
import re
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Footer

from ...game.scoring import MAX_FIRST_TO, MAX_ROUNDS, FirstTo, FixedRounds, Format
from ...game.text import printable
from .. import wording
from ..address import parse_address
from ..errors import ClientError
from ..opening import Kind, Opening
from .dialogs import Ask, Confirm
from .session import Session
from .widgets import Choice, GameScreen, Menu, Panel, styled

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
        Binding("escape", "stop_waiting", "Cancel"),
        Binding("w", "skip_wait", "Watcher"),
        Binding("c", "copy_link", "Copy"),
        Binding("d", "decline", "Decline"),
        Binding("f", "set_format", "Format"),
        Binding("n", "rename", "Name"),
        Binding("m", "toggle_memory", "Memory"),
        Binding("x", "forget", "Forget"),
        Binding("q", "app.quit", "Quit"),
        Binding("right", "app.focus_next", show=False, priority=True),
        Binding("left", "app.focus_previous", show=False, priority=True),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._play = Menu("Play")
        self._people = Menu("People", "Nobody else is here yet.")
        self._fights = Menu("Live fights", "None just now.")
        self._bots = Menu("Bots")

    def compose(self) -> ComposeResult:
        yield self.top_bar
        with Horizontal(id="menus"):
            if self.session.place:
                yield Vertical(self._play, self._people, self._fights, id="humans")
            yield self._bots
        yield Panel(self._draw_status, "status")
        yield Footer(compact=True)

    def redraw(self) -> None:
        super().redraw()
        session = self.session
        self._bots.show(self._bot_choices(), first="watcher")
        memory = "on" if session.remember else "off"
        self._bots.border_subtitle = f"{session.format} · memory {memory}"
        if session.place:
            self._play.show(self._play_choices())
            self._people.show(self._people_choices())
            self._people.border_subtitle = f"{session.lobby.online} online" if session.lobby else ""
            self._fights.show(self._fight_choices())

    def on_option_list_option_highlighted(self) -> None:
        self.redraw_panels()

    def on_descendant_focus(self) -> None:
        self.redraw_panels()

    def allowed_actions(self) -> dict[str, bool]:
        wait = self.session.wait
        return {
            "stop_waiting": bool(wait or self.session.hold),
            "skip_wait": bool(wait and wait.seconds_left),
            "copy_link": bool(wait and wait.opened.link),
            "decline": bool(self.session.incoming),
        }

    async def action_stop_waiting(self) -> None:
        hold, wait = self.session.hold, self.session.wait
        if hold and hold.by.id != self.client.player.id:
            await self.client.decline(hold.challenge)
            self.session.drop(hold.challenge)
        elif wait:
            await self.client.cancel(wait.opened.challenge)
        self.redraw()

    async def action_skip_wait(self) -> None:
        if wait := self.session.wait:
            await self.client.skip_wait(wait.opened.challenge)

    def action_copy_link(self) -> None:
        if (wait := self.session.wait) and wait.opened.link:
            self.game.copy_to_clipboard(printable(wait.opened.link))
            self.notify("Copied, if your terminal allows it.")

    async def action_decline(self) -> None:
        """The highlighted challenge, or else the oldest."""
        choice, incoming = self._play.choice, self.session.incoming
        challenge = choice.key if choice and choice.key in incoming else next(iter(incoming), None)
        if challenge:
            await self.client.decline(challenge)
            self.session.drop(challenge)
            self.redraw()

    def action_set_format(self) -> None:
        async def use(text: str) -> None:
            if format_ := parse_format(text):
                self.session.format = format_
                self.redraw()
            else:
                self.notify(f"A format is {_FORMAT_HELP}.", severity="warning")

        self.ask(Ask(f"Format: {_FORMAT_HELP}", str(self.session.format)), use)

    def action_rename(self) -> None:
        self.ask(Ask("Your name", printable(self.client.player.name)), self.client.rename)

    async def action_toggle_memory(self) -> None:
        await self.client.remember(not self.session.remember)

    def action_forget(self) -> None:
        async def forget(_yes: bool) -> None:
            if await self.client.forget():
                self.notify("The bots have forgotten your fights so far.")

        self.ask(Confirm("Have the bots forget all your fights so far?"), forget)

    async def _challenge(self, kind: Kind, name: str = "") -> None:
        await Opening(kind, self.session.format, name).send(self.client)

    async def _ask_for_invite(self) -> None:
        async def accept(text: str) -> None:
            with contextlib.suppress(ClientError):
                text = parse_address(text).invite or text
            await self.client.accept(text)

        self.ask(Ask("The invite's code or link"), accept)

    def _play_choices(self) -> list[Choice]:
        session, me = self.session, self.client.player
        listed = session.lobby.challenges if session.lobby else []
        challenge, accept = self._challenge, self.client.accept
        return [
            *(
                Choice(
                    offer.challenge,
                    styled(f"Accept {wording.name(offer.by)}, {offer.format}", "bold $warning"),
                    wording.challenged(offer),
                    partial(accept, offer.challenge),
                )
                for offer in session.incoming.values()
            ),
            Choice(
                "open",
                Content("Fight anyone"),
                "Wait for a person. If nobody comes, the watcher steps in.",
                partial(challenge, "open"),
            ),
            Choice(
                "invite",
                Content("Invite a friend"),
                "Get a link that works in a browser or a terminal.",
                partial(challenge, "invite"),
            ),
            Choice(
                "code", Content("Enter an invite"), "Join by code or link.", self._ask_for_invite
            ),
            *(
                Choice(
                    offer.challenge,
                    styled(f"Join {wording.name(offer.by)}, {offer.format}", "$success"),
                    f"{wording.name(offer.by)} will fight anyone, {offer.format}.",
                    partial(accept, offer.challenge),
                )
                for offer in listed
                if offer.by.id != me.id
            ),
        ]

    def _people_choices(self) -> list[Choice]:
        return [
            Choice(
                player.id,
                styled(wording.name(player)) + styled(" fighting" * player.fighting, "dim"),
                f"Challenge {player.name}, {self.session.format}.",
                partial(self._challenge, "player", player.name),
            )
            for player in (self.session.lobby.players if self.session.lobby else [])
            if player.id != self.client.player.id
        ]

    def _fight_choices(self) -> list[Choice]:
        choices: list[Choice] = []
        for fight in self.session.lobby.fights if self.session.lobby else []:
            left, right = (fighter.name for fighter in fight.fighters)
            label = styled(f"{left} {fight.score[0]}-{fight.score[1]} {right}")
            hint = f"Watch {left} against {right}, {fight.format}."
            choices.append(
                Choice(fight.fight, label, hint, partial(self.client.watch, fight.fight))
            )
        return choices

    def _bot_choices(self) -> list[Choice]:
        return [
            Choice(
                bot.name,
                Content.assemble(
                    styled(f"{bot.name:<15}"),
                    "".join("●" if level < bot.difficulty else "·" for level in range(5)),
                    styled("" if self.session.place else f"  {bot.description}", "dim"),
                ),
                bot.description,
                partial(self._challenge, "bot", bot.name),
            )
            for bot in sorted(self.session.bots, key=lambda bot: bot.difficulty)
        ]

    def _draw_status(self) -> Content:
        session, lines = self.session, list[Content]()
        if session.hold:
            lines.append(styled(wording.held(session.hold, self.client.player), "bold $warning"))
        elif wait := session.wait:
            lines.append(styled(wording.waiting(wait.opened, wait.seconds_left), "bold $warning"))
            if wait.opened.link:
                lines.append(styled(wait.opened.link, "underline"))
                if session.local_only:
                    lines.append(styled(wording.LOCAL_ONLY, "dim"))
        if isinstance(self.focused, Menu) and self.focused.choice:
            lines.append(styled(self.focused.choice.hint))
        moving = "Tab changes list. " if session.place else ""
        lines.append(styled(f"{moving}Up and Down choose. Enter starts.", "dim"))
        return Content("\n").join(lines)
