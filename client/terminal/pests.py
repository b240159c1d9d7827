"""Blocking and reporting someone, and the screen of what the player keeps away."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from ...game.protocol.messages import ListedPlayer, PlayerInfo
from .. import wording
from .dialogs import Confirm, Dialog
from .list_screen import ListScreen
from .widgets import GameScreen, Menu, MenuItem, styled

PEST_HINT = "B blocks or reports."
_BLOCKING = "Someone whom you block is not told. Their challenges and emotes never reach you."


class _BlockOrReport(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "answer('block')"),
        Binding("r", "answer('report')"),
    ]
    keys = "B blocks. R reports the name to the host. Esc goes back."


def deal_with(screen: GameScreen, who: PlayerInfo | ListedPlayer) -> None:
    state, client = screen.state, screen.client

    async def act(deed: str) -> None:
        if deed == "report":
            done = partial(state.tell, f"You reported the name {who.name} to the host.")
            await screen.request(f"report {who.name}", client.report_name(who.id), done)
        else:
            done = partial(state.tell, f"You blocked {who.name}. To undo that, press P.")
            await screen.request(f"block {who.name}", client.block(who.id), done)

    screen.ask(_BlockOrReport(f"Block or report {wording.name(who)}? {_BLOCKING}"), act)


class PestsScreen(ListScreen):
    heading = "Pests"

    def fill(self, menu: Menu) -> None:
        if not (now := self.state.preferences):
            return
        mute, refuse, prefer = now.mute_emotes, now.refuse_strangers, self.client.prefer
        emotes = MenuItem(
            "emotes",
            Content(f"Other people's emotes: {'muted' if mute else 'shown'}"),
            "Enter switches.",
            lambda: self.request("switch emotes", prefer(mute_emotes=not mute)),
        )
        strangers = MenuItem(
            "strangers",
            Content(f"Challenges from strangers: {'refused' if refuse else 'allowed'}"),
            "Enter switches. A stranger is someone with whom you have never finished a fight.",
            lambda: self.request("switch strangers", prefer(refuse_strangers=not refuse)),
        )
        menu.show([emotes, strangers, *map(self._blocked, now.blocked)])
        menu.border_subtitle = f"{len(now.blocked)} blocked · B in the lobby blocks or reports"

    def _blocked(self, who: PlayerInfo) -> MenuItem:
        async def unblock() -> None:
            self.ask(
                Confirm(f"Unblock {who.name}?"),
                lambda _: self.request(f"unblock {who.name}", self.client.unblock(who.id)),
            )

        label = styled(f"Blocked: {wording.name(who)}")
        return MenuItem(who.id, label, f"Enter unblocks. {_BLOCKING}", unblock)
