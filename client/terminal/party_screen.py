"""A party: what happens next, the standings, and a showdown's rounds."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Footer

from ...game.protocol.messages import ShownBout
from ...game.rules import Move
from .. import party_wording, wording
from ..notices import Event, RoundRestarted
from ..party_view import PartyView
from .dialogs import Confirm
from .state import GameState
from .widgets import Drawing, GameScreen, draw_clock, styled


def withdraw_and_quit(screen: GameScreen, party: PartyView) -> None:
    async def leave(_yes: bool) -> None:
        if not await screen.request(
            "withdraw", screen.client.withdraw(party.code), screen.game.exit
        ):
            screen.game.exit()

    screen.ask(Confirm("Withdraw from the contest, and quit?"), leave)


class PartyScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(move[0], f"throw('{move}')", move.title()) for move in Move),
        Binding("w", "withdraw", "Withdraw"),
        Binding("e", "enter", "Enter the league"),
        Binding("l", "leave_party", "Leave the party"),
        Binding("escape", "to_lobby", "Lobby"),
        Binding("q", "quit_game", "Quit"),
    ]

    def __init__(self, state: GameState, party: PartyView) -> None:
        super().__init__(state)
        self.party = party
        self._restarted: tuple[str, int] | None = None
        self._standings = Drawing(self._draw_standings, "standings")
        self._goings_on = Drawing(self._draw_goings_on, "goings-on")

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield Drawing(self._draw_heading, "party-heading")
        yield Drawing(self._draw_next, "party-next")
        yield Horizontal(self._standings, self._goings_on, id="party-lists")
        yield Footer(compact=True)

    def follow(self, event: Event) -> None:
        if isinstance(event, RoundRestarted):
            self._restarted = event.fight, event.round

    def redraw(self) -> None:
        super().redraw()
        party = self.party
        self._standings.display = party.contest is not None
        self._standings.border_title = styled(party_wording.title(party))
        self._goings_on.border_title = "Fights" if self._bouts else "Members"

    def allowed_actions(self) -> dict[str, bool]:
        party = self.party
        takes_latecomers = party.contest is not None and party.contest.takes_latecomers
        return {
            "throw": party.still_in and party.showdown is not None,
            "withdraw": party.still_in,
            "enter": takes_latecomers and party.running and not party.still_in,
            "to_lobby": not party.still_in,
        }

    async def action_throw(self, move: str) -> None:
        showdown = self.party.showdown
        if not self.client.connected:
            self.state.tell("Not connected, so your throw was not sent.")
        elif not await self.client.throw(move) and showdown and not showdown.move:
            self.state.tell("Too early: throw when the round starts.")
        self.refresh_drawings()

    def action_withdraw(self) -> None:
        self.ask(
            Confirm("Withdraw from this contest? You stay in the party."),
            lambda _: self.request("withdraw", self.client.withdraw(self.party.code)),
        )

    async def action_enter(self) -> None:
        await self.request("enter the league", self.client.enter_contest(self.party.code))

    def action_leave_party(self) -> None:
        self.ask(
            Confirm("Leave the party, and any contest of its that you are in?"),
            lambda _: self.request("leave the party", self.client.leave_party(self.party.code)),
        )

    async def action_to_lobby(self) -> None:
        if self.is_active:
            self.dismiss()
            await self.client.watch_lobby()

    def action_quit_game(self) -> None:
        if party := self.client.contesting:
            withdraw_and_quit(self, party)
        else:
            self.game.exit()

    @property
    def _bouts(self) -> list[ShownBout]:
        """Of the stage that is under way."""
        contest = self.party.contest
        if not contest or contest.finished:
            return []
        return [bout for bout in contest.bouts if bout.stage == contest.stage and bout.players]

    def _draw_heading(self) -> Content:
        party, state = self.party, self.party.state
        size = f"   {state.online} of {wording.count(state.size, 'member')} here" if state else ""
        return Content.assemble(
            styled(party_wording.name(party), "bold"), size, styled(f"   Code {party.code}", "dim")
        )

    def _draw_next(self) -> Content:
        party, showdown, contest = self.party, self.party.showdown, self.party.contest
        step = styled(party_wording.next_step(party, self.client.player), "bold $primary")
        if showdown and showdown.can_throw:
            step = styled(f"Round {showdown.round}. Your move: R, P or S", "bold $primary")
        if showdown and (seconds := showdown.seconds_left) is not None:
            step = Content("   ").join([step, draw_clock(seconds)])
        outcome = party_wording.outcome(contest) if contest and contest.finished else ""
        news = styled(f"{outcome} {party_wording.your_place(party)}".strip(), "bold $success")
        if showdown and self._restarted == (showdown.id, showdown.round) and party.still_in:
            news = styled(wording.restarted(showdown.round), "bold $warning")
        reveal = party_wording.reveal(showdown) if showdown else ""
        return Content("\n").join([step, styled(reveal), news])

    def _draw_standings(self) -> Content:
        contest, me = self.party.contest, self.client.player
        if not contest:
            return Content()
        rows = contest.standings[: self._standings.size.height]
        return Content("\n").join(
            styled(
                party_wording.standing(row, contest, me),
                "bold $primary" if row.player.id == me.id else "",
            )
            for row in rows
        )

    def _draw_goings_on(self) -> Content:
        if bouts := self._bouts:
            return Content("\n").join(map(_draw_bout, bouts))
        members = self.party.state.members if self.party.state else []
        return Content("\n").join(
            styled(member.name + " (bot)" * member.bot + " (offline)" * (not member.online))
            for member in members
        )


def _draw_bout(bout: ShownBout) -> Content:
    left, *right = (player.name for player in bout.players)
    if not right:
        return styled(f"{left} has a bye", "dim")
    middle = "{}-{}".format(*bout.score) if bout.fight else "v"
    return styled(f"{left} {middle} {right[0]}", "dim" if bout.done else "")
