"""What the terminal game, plain mode and a connected bot say of a party."""

import math
from dataclasses import asdict

from ..game.protocol.messages import ContestStatus, PartyLeft, Placing, PlayerInfo, ShownContest
from . import wording
from .notices import PartyGone
from .party_view import PartyView, ShowdownView

_LEAVINGS = {
    "left": "You have left the party.",
    "removed": "The host has removed you from the party.",
    "expired": "The party has closed, after a week unused.",
}


def ordinal(number: int) -> str:
    teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def parting(event: PartyLeft | PartyGone) -> str:
    if isinstance(event, PartyGone):
        return "The party closed, or you were removed, while the connection was down."
    return _LEAVINGS.get(event.reason, "The party has closed.")


def name(party: PartyView) -> str:
    return f"{party.state.host.name}'s party" if party.state else "A party"


def title(party: PartyView) -> str:
    """Of its contest."""
    contest = party.contest
    if party.kind == "showdown":
        return "Showdown: who pays?" if _seeks_loser(party) else "Showdown"
    kind = str(party.kind or "contest").title()
    return f"{kind}, first to {contest.first_to}" if contest else kind


def next_step(party: PartyView, me: PlayerInfo) -> str:
    """What happens next, in one line."""
    kind, status = party.kind or "contest", party.status
    if not party.running:
        if party.state and party.state.host.id == me.id:
            return "You are the host. Start a contest from the party's page."
        host = party.state.host.name if party.state else "the host"
        return f"Waiting for {host} to start the next contest."
    if status is None:
        return f"A {kind} is starting."
    if party.still_in:
        return _next_for_entrant(party, status)
    how = {"withdrawn": "You have withdrawn.", "watching": f"A {kind} is on without you."}
    out = "You are safe." if _seeks_loser(party) else "You are out."
    return f"{how.get(status.status, out)} You will be in the next contest."


def _next_for_entrant(party: PartyView, status: ContestStatus) -> str:
    soon = f"in {math.ceil(party.starts_in)} s" if party.starts_in else "now"
    if party.showdown:
        if status.status == "next":
            return f"Round {status.stage} starts {soon}."
        if party.showdown.move:
            return f"Round {status.stage}: you threw {party.showdown.move}. Waiting for the others."
        return "You are still in."
    stages = f" of {party.contest.stages}" if party.contest and party.contest.stages else ""
    stage = f"Stage {status.stage}{stages}"
    if status.opponent:
        return f"{stage}: you fight {wording.name(status.opponent)} {soon}."
    if status.status == "bye":
        return f"{stage}: you have a bye, and wait for the others."
    return f"{stage}: waiting for the other fights."


def reveal(showdown: ShowdownView) -> str:
    if not (revealed := showdown.revealed):
        return ""
    counts = {**asdict(revealed.counts), "missed": revealed.missed}
    thrown = ", ".join(f"{count} {move}" for move, count in counts.items() if count)
    mine = f" You threw {showdown.revealed_move}." if showdown.revealed_move else ""
    staying = ", ".join(revealed.staying) or "those who missed"
    return f"Round {revealed.round}: {thrown}.{mine} Still in: {staying} ({revealed.still_in})."


def your_place(party: PartyView) -> str:
    """Final, or in a league as things stand. Empty if there is none."""
    if not (placing := party.status.placing if party.status else None):
        return ""
    if party.running and party.contest:
        # A status has the placing as of the start of the stage.
        rows = party.contest.standings
        placing = next((row for row in rows if row.player.id == placing.player.id), placing)
    of = f" of {party.contest.entrants}" if party.contest else ""
    points = "" if placing.points is None else f", with {wording.count(placing.points, 'point')}"
    if not party.running:
        return f"You came {ordinal(placing.place)}{of}{points}." if placing.place else ""
    return f"You stand {ordinal(placing.rank)}{of}{points}." if points else ""


def outcome(contest: ShownContest) -> str:
    """Of a finished one."""
    if contest.called_off:
        return f"The {contest.kind} was called off."
    if not contest.chosen:
        return f"The {contest.kind} is over, with no {contest.goal}."
    if len(contest.chosen) > 1:
        return f"The {contest.kind} ends level, with no single {contest.goal}."
    who = contest.chosen[0].name
    return f"{who} pays." if contest.goal == "loser" else f"{who} wins the {contest.kind}."


def standing(placing: Placing, contest: ShownContest, me: PlayerInfo) -> str:
    notes = [] if placing.points is None else [wording.count(placing.points, "point")]
    if placing.withdrawn:
        notes.append("withdrawn")
    elif not (placing.still_in or contest.finished):
        notes.append("safe" if contest.goal == "loser" else "out")
    who = f"{placing.player.name} (you)" if placing.player.id == me.id else placing.player.name
    return ", ".join([f"{placing.place or placing.rank:>2}. {who}", *notes])


def _seeks_loser(party: PartyView) -> bool:
    return party.contest is not None and party.contest.goal == "loser"
