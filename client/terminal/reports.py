"""Ranks, the player's record and their tells, as lines for a screen or for plain output."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from ...game.protocol.messages import FighterInfo, PlayerInfo
from ...game.rules import Move
from .. import wording
from ..fetch import Api
from ..solo_view import PastFight
from .report_lines import ReportLine, heading, table

ReportName = Literal["ranks", "record", "tells"]

_BARS = "▁▂▃▄▅▆▇█"
_RATINGS_DRAWN = 60
_SETTLING = "until 10 rated fights, against 5 opponents, on 3 days"


@dataclass(kw_only=True)
class _WinsAndLosses:
    wins: int
    losses: int
    draws: int

    @property
    def cells(self) -> tuple[int, int, int]:
        return self.wins, self.losses, self.draws


@dataclass
class _RankedPlayer(_WinsAndLosses):
    id: str
    name: str
    rating: int
    place: int | None = None
    provisional: bool = False


@dataclass
class _AgainstBot(_WinsAndLosses):
    name: str
    rounds_won: int
    rounds_lost: int


@dataclass
class _Leaderboard:
    """A lobby of version 1.0.0 gives only the first two."""

    players: list[_RankedPlayer]
    bots: list[_AgainstBot]
    programs: list[_RankedPlayer] = field(default_factory=list[_RankedPlayer])
    total: int | None = None
    you: _RankedPlayer | None = None


@dataclass
class _Rival(_WinsAndLosses):
    opponent: FighterInfo


@dataclass
class _Profile:
    rating: int | None
    record: _WinsAndLosses
    ratings: list[dict[str, float]]
    opponents: list[_Rival]
    provisional: bool = False


@dataclass
class _PastFights:
    fights: list[PastFight]
    next: int | None


@dataclass
class _NamedHabit:
    text: str


@dataclass
class _BotLead:
    name: str
    edge: float


@dataclass
class _TellsAnswer:
    rounds: int
    moves: dict[str, int]
    after: dict[str, dict[str, int]]
    habits: list[_NamedHabit]
    bots: list[_BotLead]
    nemesis: str | None


async def read_report(name: ReportName, api: Api, me: PlayerInfo) -> list[ReportLine]:
    """Raises ClientError."""
    if name == "ranks":
        return [*_ranks(await api.read("api/leaderboard", _Leaderboard), me)]
    if name == "tells":
        return [*_tells(await api.read("api/tells", _TellsAnswer))]
    profile = await api.read(f"api/players/{me.id}", _Profile)
    past = await api.read(f"api/players/{me.id}/fights", _PastFights)
    return [*_record(profile, me), *_past_fights(past)]


async def read_habits(api: Api) -> list[str]:
    return [habit.text for habit in (await api.read("api/tells", _TellsAnswer)).habits]


def _ranks(board: _Leaderboard, me: PlayerInfo) -> Iterator[ReportLine]:
    yield ReportLine("People", "heading")
    if not board.players:
        yield ReportLine("Nobody is rated yet. Fight a friend, and be first.")
    else:
        shown = len(board.players)
        if board.you and not me.bot:
            so_far = ", with a provisional rating" * board.you.provisional
            yield ReportLine(f"You are number {board.you.place} of {board.total}{so_far}.")
        yield from _leaders(board.players, me)
        if board.total is None or board.total > shown:
            of = f" of {board.total}" if board.total else ""
            yield ReportLine(f"The top {shown}{of}.", "note")
        yield ReportLine(
            "A fight is rated when two people both threw in it, unless it is casual.", "note"
        )
    if board.programs:
        yield from heading("Programs")
        yield from _leaders(board.programs, me)
    if any(each.provisional for each in board.players + board.programs):
        yield ReportLine(f"? is provisional, {_SETTLING}.", "note")
    yield from heading("People against the bots")
    rows = [
        (bot.name, *bot.cells, _percent(bot.rounds_won, bot.rounds_won + bot.rounds_lost))
        for bot in board.bots
        if any(bot.cells) or bot.rounds_won or bot.rounds_lost
    ]
    if rows:
        yield from table(("Bot", "Won", "Lost", "Drawn", "Rounds"), rows)
        yield ReportLine("Rounds is people's share of those not tied. Luck gives 50%.", "note")
    else:
        yield ReportLine("Nobody has finished a fight with a bot yet.")


def _leaders(players: list[_RankedPlayer], me: PlayerInfo) -> Iterator[ReportLine]:
    ratings = [player.rating for player in players]
    places = [each.place or ratings.index(each.rating) + 1 for each in players]
    rows = [
        (
            f"{'=' * (places.count(place) > 1)}{place}",
            each.name,
            f"{each.rating}{'?' if each.provisional else ' '}",
            *each.cells,
        )
        for place, each in zip(places, players, strict=True)
    ]
    head, *lines = table(("#", "Name", "Rating", "Won", "Lost", "Drawn"), rows, words=(1,))
    yield head
    for player, line in zip(players, lines, strict=True):
        yield ReportLine(f"{line.text}  (you)", "own") if player.id == me.id else line


def _record(profile: _Profile, me: PlayerInfo) -> Iterator[ReportLine]:
    yield ReportLine(me.name, "heading")
    yield ReportLine("Won {}, lost {}, drawn {}.".format(*profile.record.cells))
    if profile.rating is None:
        yield ReportLine("No rating yet. A fight against another person starts it.")
    else:
        so_far = f", provisional {_SETTLING}" * profile.provisional
        yield ReportLine(f"Rating {profile.rating}{so_far}.")
    ratings = [round(point["rating"]) for point in profile.ratings[-_RATINGS_DRAWN:]]
    if len(set(ratings)) > 1:
        low, span = min(ratings), max(ratings) - min(ratings)
        bars = "".join(_BARS[(rating - low) * (len(_BARS) - 1) // span] for rating in ratings)
        yield ReportLine(f"{ratings[0]} {bars} {ratings[-1]}")
    if profile.opponents:
        yield from heading("Head to head")
        rows = [(wording.name(rival.opponent), *rival.cells) for rival in profile.opponents]
        yield from table(("Against", "Won", "Lost", "Drawn"), rows)


def _past_fights(past: _PastFights) -> Iterator[ReportLine]:
    yield from heading("Fights" if past.next is None else f"The last {len(past.fights)} fights")
    rows = [
        (
            f"{datetime.fromtimestamp(fight.at):%d %b}",
            fight.opponent.name,
            wording.terms(fight.format, fight.casual),
            _how_it_ended(fight),
        )
        for fight in past.fights
    ]
    if rows:
        yield from table(("Day", "Against", "Format", "Result"), rows, words=range(4))
    else:
        yield ReportLine("No finished fights yet.")


def _how_it_ended(fight: PastFight) -> str:
    result = "{} {}-{}".format(fight.outcome.capitalize(), *fight.score)
    how = {"resigned": "resigned", "timeout": "timed out"}.get(fight.reason)
    who = {"won": "they", "lost": "you"}.get(fight.outcome)
    return f"{result}, {who} {how}" if who and how else result


def _tells(tells: _TellsAnswer) -> Iterator[ReportLine]:
    if count := len(tells.habits):
        yield ReportLine(f"You have {wording.count(count, 'tell')}", "heading")
    elif tells.nemesis:
        yield ReportLine("A bot can read you", "heading")
    else:
        yield ReportLine("No tell found" if tells.bots else "Too early to tell", "heading")
    yield from (ReportLine(habit.text) for habit in tells.habits)
    if not tells.rounds:
        yield ReportLine("Play some rounds, and they are searched for habits.", "note")
        return
    basis = f"From your last {wording.count(tells.rounds, 'round')}."
    yield ReportLine(f"{basis} A habit is named only when luck can't explain it.", "note")

    yield from heading("What you throw")
    shares = (f"{move} {_percent(tells.moves.get(move, 0), tells.rounds)}" for move in Move)
    yield ReportLine(", ".join(shares).capitalize())

    yield from heading("What you do next")
    steps = ("stay", "up", "down")
    rows = [
        (f"a {outcome}", *(_percent(counts.get(step, 0), sum(counts.values())) for step in steps))
        for outcome, counts in tells.after.items()
    ]
    yield from table(("After", "Stay", "Up", "Down"), rows)
    yield ReportLine("Up is to the move that beats your last. Dice give a third each.", "note")

    yield from heading("Who would beat you")
    if tells.nemesis:
        leads = [(bot.name, f"{round(bot.edge * 100):+}") for bot in tells.bots]
        yield from table(("Bot", "Lead"), leads)
        yield ReportLine(
            "Per 100 rounds, replayed against your throws. A small one is luck.", "note"
        )
    elif tells.bots:
        yield ReportLine("No bot leads you by more than luck would give it.")
    else:
        yield ReportLine("Play more rounds, and each bot is replayed against them.")


def _percent(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "-"
