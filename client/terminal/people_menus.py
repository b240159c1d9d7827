"""The lobby's lists that an offline game lacks: ways to play, people and live fights."""

from functools import partial

from textual.content import Content

from ...game.protocol.messages import Challenged, ChallengeOpened, ListedChallenge, ListedPlayer
from .. import party_wording, wording
from ..party_view import PartyView
from .hand_menus import ask_for_hand
from .links import ask_for_link
from .party_screen import PartyScreen
from .pests import PEST_HINT
from .widgets import GameScreen, Menu, MenuItem, styled


class PeopleMenus:
    def __init__(self, screen: GameScreen) -> None:
        self.play = Menu("Play")
        self.people = Menu("People", "Nobody else is here yet.")
        self.fights = Menu("Live fights", "None just now.")
        self._screen = screen
        self._state = screen.state
        self._client = screen.client

    def redraw(self) -> None:
        lobby = self._state.lobby
        self.play.show(self._play_choices())
        self.people.show(self._people_choices())
        self.people.border_subtitle = f"{lobby.online} online" if lobby else ""
        self.fights.show(self._fight_choices())

    def _play_choices(self) -> list[MenuItem]:
        state, me = self._state, self._client.player
        listed = state.lobby.challenges if state.lobby else []
        accept = partial(self._state.open, "accept")
        ahead = MenuItem(
            "ahead",
            Content("Throw ahead"),
            "Choose your throws now. A friend plays them whenever they like.",
            partial(ask_for_hand, self._screen),
        )
        return [
            *(
                MenuItem(
                    offer.challenge,
                    styled(f"Accept {wording.name(offer.by)}, {_terms(offer)}", "bold $warning"),
                    f"{wording.challenged(offer)} {PEST_HINT}",
                    partial(accept, offer.challenge),
                )
                for offer in state.incoming.values()
            ),
            *(
                MenuItem(
                    party.code,
                    styled(party_wording.name(party), "$accent"),
                    party_wording.next_step(party, me),
                    partial(self._visit, party),
                )
                for party in self._client.parties.values()
            ),
            MenuItem(
                "open",
                Content("Fight anyone"),
                "Wait for a person. If nobody comes, the watcher steps in.",
                partial(self._state.open, "open"),
            ),
            MenuItem(
                "invite",
                Content("Invite a friend"),
                "Get a link that works in a browser or a terminal.",
                self._invite,
            ),
            MenuItem(
                "code",
                Content("Enter a code or link"),
                "Join an invite or a party, watch a fight, or sign in from another device.",
                partial(ask_for_link, self._screen),
            ),
            *([ahead] if state.solo.offered else []),
            *(
                MenuItem(
                    offer.challenge,
                    styled(f"Join {wording.name(offer.by)}, {_terms(offer)}", "$success"),
                    f"{wording.name(offer.by)} will fight anyone, {_terms(offer)}. {PEST_HINT}",
                    partial(accept, offer.challenge),
                )
                for offer in listed
                if offer.by.id != me.id and not state.blocks(offer.by.id)
            ),
        ]

    def _people_choices(self) -> list[MenuItem]:
        return [
            MenuItem(
                player.id,
                styled(wording.name(player)) + styled(self._note_on(player), "dim"),
                f"You have blocked {player.name}. To undo that, press P."
                if self._state.blocks(player.id)
                else f"Challenge {player.name}, {self._state.terms}. {PEST_HINT}",
                partial(self._state.open, "player", player.name),
            )
            for player in (self._state.lobby.players if self._state.lobby else [])
            if player.id != self._client.player.id
        ]

    def _note_on(self, player: ListedPlayer) -> str:
        return " blocked" if self._state.blocks(player.id) else " fighting" * player.fighting

    def _fight_choices(self) -> list[MenuItem]:
        choices: list[MenuItem] = []
        for fight in self._state.lobby.fights if self._state.lobby else []:
            left, right = (fighter.name for fighter in fight.fighters)
            label = styled(f"{left} {fight.score[0]}-{fight.score[1]} {right}")
            hint = f"Watch {left} against {right}, {fight.format}."
            choices.append(
                MenuItem(fight.fight, label, hint, partial(self._state.open, "watch", fight.fight))
            )
        return choices

    async def _invite(self) -> None:
        """A second invite would spoil the link that was given out."""
        waits = self._state.waits
        for challenge, wait in waits.items():
            if wait.opened.link and _terms(wait.opened) == self._state.terms:
                waits[challenge] = waits.pop(challenge)
                self._screen.notify("Your invite is still good. Esc cancels it.")
                return
        await self._state.open("invite")

    async def _visit(self, party: PartyView) -> None:
        if self._screen.is_active:
            self._screen.game.push_screen(PartyScreen(self._state, party))


def _terms(offer: Challenged | ChallengeOpened | ListedChallenge) -> str:
    return wording.terms(offer.format, offer.casual)
