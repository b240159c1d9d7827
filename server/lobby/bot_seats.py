"""How many fights each built-in bot may be in: it holds memory for as long as one lasts."""

from collections import Counter

from ...bots.daily import DAILY
from ...bots.registry import FALLBACK
from ..errors import RefusalError
from ..fights.fights import FightOver
from ..players.online import OnlinePlayers
from ..store.fights import Pairing

MAX_FIGHTS_A_BOT = 1000
MAX_FIGHTS_A_BOT_AN_ADDRESS = 250


class BotSeatCount:
    def __init__(self, online: OnlinePlayers) -> None:
        self._online = online
        self._by_bot: dict[str, Counter[str]] = {}
        self._addresses: dict[str, str] = {}

    def require_room(self, bot: str, player: str) -> None:
        """The watcher always has room, since it stands in for everyone."""
        if bot != FALLBACK and (by_address := self._by_bot.get(bot)):
            here = by_address[self._online.address_of(player)]
            # Everyone is owed a try at the daily bot, which holds next to nothing.
            full = bot != DAILY and by_address.total() >= MAX_FIGHTS_A_BOT
            if full or here >= MAX_FIGHTS_A_BOT_AN_ADDRESS:
                raise RefusalError("rate_limited.bot_full", bot=bot)

    def note_begun(self, pairing: Pairing) -> None:
        if pairing.bot:
            address = self._addresses[pairing.fight] = self._online.address_of(pairing.players[0])
            self._by_bot.setdefault(pairing.bot, Counter())[address] += 1

    def note_over(self, over: FightOver) -> None:
        if over.pairing.bot:
            by_address = self._by_bot[over.pairing.bot]
            by_address[address := self._addresses.pop(over.pairing.fight)] -= 1
            if not by_address[address]:
                del by_address[address]
