"""The lobby's built-in bots."""

from dataclasses import dataclass

from ..fetch import Api


@dataclass(frozen=True, slots=True)
class BotInfo:
    """A lobby of version 1.0.0 gives no `title`."""

    name: str
    description: str
    difficulty: int
    title: str = ""


@dataclass(frozen=True, slots=True)
class _BotList:
    bots: list[BotInfo]


async def fetch_bots(api: Api) -> list[BotInfo]:
    return (await api.read("api/bots", _BotList)).bots
