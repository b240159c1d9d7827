"""Hands, the daily bot and the ladder as lines: for `--show`, and for the end of a fight."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Literal

from ..client import Client
from ..errors import ClientError
from ..fetch import Api
from ..fight_view import FightView
from ..solo_view import DailyView, HandsView, LadderView
from . import solo_wording as words
from .replays import replay_link
from .report_lines import ReportLine, heading, table
from .reports import read_habits
from .roster import fetch_bots

SoloReportName = Literal["hands", "daily", "ladder"]

_HABITS_SHOWN = 2


async def read_solo_report(name: SoloReportName, client: Client, api: Api) -> list[ReportLine]:
    """Raises ClientError."""
    if name == "hands":
        hands, page = await client.hands(), api.address.url
        fights = [played.fight for played in hands.played]
        return [*_hands(hands, [await replay_link(each, page, client, api) for each in fights])]
    if name == "daily":
        return [*_today(await client.daily())]
    titles = {bot.name: bot.title for bot in await fetch_bots(api)}
    return [*_ladder(await client.ladder(), titles)]


async def read_epilogue(fight: FightView, client: Client, api: Api) -> list[ReportLine]:
    """What follows the player's own daily try or rung. Raises ClientError."""
    if fight.fighters[0].id != client.player.id:
        return []
    if fight.daily:
        daily = await client.daily()
        return [*_daily_result(daily)] if daily.latest and daily.latest.fight == fight.id else []
    if not fight.rung:
        return []
    lines = [*_rung_result(await client.ladder(), fight)]
    with contextlib.suppress(ClientError):  # Reports have a limit of their own.
        habits = (await read_habits(api))[:_HABITS_SHOWN]
        lines += (ReportLine(f"A tell: {habit}", "note") for habit in habits)
    return lines


def _today(daily: DailyView) -> Iterator[ReportLine]:
    if daily.finished:
        yield from _daily_result(daily)
        return
    yield ReportLine("Today's bot", "heading")
    yield ReportLine(words.daily_terms(daily))
    if daily.streak:
        yield ReportLine(words.streak(daily))
    live = daily.latest and not daily.latest.result
    yield ReportLine(words.TRY_KEPT if live else "Play it with --daily.", "note")


def _daily_result(daily: DailyView) -> Iterator[ReportLine]:
    if not daily.latest or not (result := daily.latest.result):
        return
    place = f" You are number {result.place} of {result.players}." if result.players > 1 else ""
    won = f"You won {result.score} of {daily.rounds} rounds."
    yield ReportLine(f"{won}{place} {words.streak(daily)}", "heading")
    yield ReportLine("Its rule:", "note")
    yield from (ReportLine(sentence.text) for sentence in result.rule)
    wait = f"The next bot comes in {words.span(daily.seconds_left)}."
    yield ReportLine(f"{wait if daily.finished else 'A new bot is here.'} To share:", "note")
    yield from (ReportLine(line, "own") for line in words.to_share(daily))


def _rung_result(ladder: LadderView, fight: FightView) -> Iterator[ReportLine]:
    if not (rung := ladder.rung(fight.fighters[1].name)) or not fight.result:
        return
    lead, finished = fight.score[0] - fight.score[1], fight.result.reason == "finished"
    passed = finished and lead >= rung.pass_mark
    if finished:
        marks = f"Your lead is {words.lead(lead)}, and the mark is {words.lead(rung.pass_mark)}."
    else:
        marks = "Only a whole match counts."
    yield ReportLine(f"{'Rung passed!' if passed else 'Not passed.'} {marks}", "heading")
    if rung.best is not None:
        yield ReportLine(f"Your best is {words.lead(rung.best)}.")
    if rung.hint and not passed:
        yield ReportLine(f"Hint: {rung.hint.text}", "own")
    if not (following := ladder.rung(ladder.next)):
        yield ReportLine("You have beaten the whole ladder.")
    elif following is not rung:
        yield ReportLine(f"Your next rung is {following.bot}. {words.goal(following)}")


def _ladder(ladder: LadderView, titles: Mapping[str, str]) -> Iterator[ReportLine]:
    yield ReportLine("The ladder", "heading")
    rows = [
        (
            rung.bot,
            titles.get(rung.bot, ""),
            rung.rounds,
            words.lead(rung.pass_mark),
            "-" if rung.best is None else words.lead(rung.best),
            "passed" if rung.passed else "next" * (rung.bot == ladder.next),
        )
        for rung in reversed(ladder.rungs)
    ]
    yield from table(("Bot", "Title", "Rounds", "Mark", "Best", ""), rows, words=(0, 1, 5))
    yield ReportLine("Mark and Best are leads: rounds won less rounds lost.", "note")
    for rung in ladder.rungs:
        if rung.hint and not rung.passed:
            yield ReportLine(f"Hint for {rung.bot}: {rung.hint.text}")


def _hands(hands: HandsView, replays: list[str]) -> Iterator[ReportLine]:
    yield ReportLine("While you were away", "heading")
    for hand in hands.waiting:
        yield ReportLine(f"{words.hand_waiting(hand)}: {hand.link}")
    for played, link in zip(hands.played, replays, strict=True):
        yield ReportLine(f"{words.hand_played(played)}: {link}")
    if not (hands.waiting or hands.played):
        yield ReportLine("Nothing new.")
    if hands.left:
        yield from heading("Your hands out")
        yield from (ReportLine(f"{words.hand_out(hand)}: {hand.link}") for hand in hands.left)
