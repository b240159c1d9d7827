"""The JSON routes for a player's hands, the daily bot and the ladder."""

from datetime import date, timedelta

from ...bots import daily
from ...bots.ladder import LADDER, Rung
from ...game.sentences import Sentence
from ..errors import RefusalError
from ..lobby.hands import Hand, Hands
from ..sharing import Kind, Sharer
from ..store.players import A_DAY
from ..store.progress import DailyTry, RungRecord
from ..store.standings import Json
from ..store.store import Store

FAILURES_FOR_A_HINT = 2


class SoloRoutes:
    """Each takes the player whose token came with the request, if any, and how they share."""

    def __init__(self, store: Store, hands: Hands) -> None:
        self._store = store
        self._hands = hands

    async def hands(self, player: str | None, sharer: Sharer) -> Json:
        if player is None:
            raise RefusalError("bad_token")
        played = await self._store.standings.unseen_results(player)
        hands = self._hands.concerning(player)
        return {
            "left": [self._listed(hand, sharer) for hand in hands if not hand.is_for(player)],
            "waiting": [self._listed(hand, sharer) for hand in hands if hand.is_for(player)],
            "played": played,
        }

    async def daily(self, player: str | None, sharer: Sharer) -> Json:
        progress, today = self._store.progress, self._store.today()
        seconds_left = round(A_DAY - self._store.now() % A_DAY, 3)
        latest = await progress.latest_daily(player) if player else None
        result = latest and await self._result(latest, sharer)
        yesterday = (today - timedelta(days=1)).isoformat()
        return {
            "day": today,
            "rounds": daily.ROUNDS,
            "difficulty": daily.difficulty_on(today),
            "seconds_left": seconds_left,
            "players": await progress.count_dailies(today.isoformat()),
            "streak": latest.streak if latest and latest.day >= yesterday else 0,
            "latest": latest and {"day": latest.day, "fight": latest.fight, "result": result},
        }

    async def ladder(self, player: str | None) -> Json:
        records = await self._store.progress.rungs(player) if player else {}
        records = {bot: records.get(bot, RungRecord()) for bot in LADDER}
        return {
            "rungs": [_climbed(LADDER[bot], record) for bot, record in records.items()],
            "next": next((bot for bot, record in records.items() if not record.passed), None),
        }

    def _listed(self, hand: Hand, sharer: Sharer) -> Json:
        return {
            "challenge": hand.id,
            "by": hand.by,
            "to": hand.to,
            "format": hand.format,
            "link": sharer.link(Kind.HAND, hand.id),
            "seconds_left": round(self._hands.seconds_left(hand)),
        }

    async def _result(self, attempt: DailyTry, sharer: Sharer) -> Json | None:
        if attempt.score is None:
            return None
        count = self._store.progress.count_dailies
        rule = daily.rule_for(date.fromisoformat(attempt.day), self._store.secret)
        return {
            "score": attempt.score,
            "marks": attempt.marks,
            "place": await count(attempt.day, above=attempt.score) + 1,
            "players": await count(attempt.day),
            "rule": [*map(_said, rule.in_words())],
            "link": sharer.link(Kind.DAILY, attempt.fight),
        }


def _climbed(rung: Rung, record: RungRecord) -> Json:
    hint = _said(rung.hint) if record.failures >= FAILURES_FOR_A_HINT else None
    terms: Json = {"bot": rung.bot, "rounds": rung.rounds, "pass_mark": rung.pass_mark}
    return terms | record._asdict() | {"hint": hint}


def _said(sentence: Sentence) -> Json:
    return {"text": sentence, "key": sentence.key, "args": sentence.args}
