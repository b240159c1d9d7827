"""What a result counts for: whose record it goes in, and whether it is rated."""

from collections.abc import Sequence

from ...bots.ladder import LADDER
from ...bots.registry import ROSTER
from ...game.events import FightEnded, RatingChange
from ...game.protocol.messages import PlayerInfo
from ...game.rules import Moves, round_winner
from ...game.scoring import FixedRounds
from ..players.ratings import Skill, after_fight, rate
from ..store.fights import Pairing
from ..store.progress import RungTry
from ..store.results import Outcome, PlayerResult, Rated
from ..store.store import Store

_MARKS = {0: "w", 1: "l", None: "t"}


def is_stopped(pairing: Pairing, players: Sequence[PlayerInfo], ended: FightEnded) -> bool:
    """A person may leave a long match against any bot without losing it."""
    if ended.winner is None or ended.reason == "finished":
        return False
    is_bot = [*(player.bot for player in players), True]
    long_match = isinstance(pairing.format, FixedRounds)
    return long_match and is_bot[ended.winner] and not is_bot[1 - ended.winner]


async def store_result(
    store: Store,
    pairing: Pairing,
    players: Sequence[PlayerInfo],
    rounds: Sequence[Moves],
    ended: FightEnded,
) -> FightEnded:
    """Returns it with any change in ratings."""
    contested = ended.reason != "abandoned" and any(map(all, rounds))
    rated: Sequence[Rated] = ()
    if contested and _is_rated(pairing, players):
        # Each player is still in this fight, so nothing else can change their rating meanwhile.
        known = await store.results.ratings(*pairing.players)
        left, right = (Skill(*known.get(player, ())[:2]) for player in pairing.players)
        skills, day = rate((left, right), ended.winner), store.today().isoformat()
        rated = [
            after_fight(known.get(player), skill, pairing.opponent_of(player), day)
            for player, skill in zip(pairing.players, skills, strict=True)
        ]
        ended.ratings = _change(left, skills[0]), _change(right, skills[1])
    sides = [
        PlayerResult(
            player.id,
            program=player.bot,
            outcome=_outcome(ended, seat),
            threw=any(moves[seat] for moves in rounds),
            rated=rated[seat] if rated else None,
        )
        for seat, player in enumerate(players)
    ]
    await store.results.add(
        pairing,
        ended,
        sides,
        in_bot_record=contested and pairing.bot in ROSTER and not players[0].bot,
        marks="".join(_MARKS[round_winner(moves)] for moves in rounds) if pairing.daily else "",
        rung=_rung_try(pairing, ended) if contested else None,
    )
    return ended


def _is_rated(pairing: Pairing, players: Sequence[PlayerInfo]) -> bool:
    """People are rated against people, and programs against programs."""
    unrated = pairing.bot or pairing.contest or pairing.hand or pairing.casual
    return not unrated and players[0].bot == players[1].bot


def _rung_try(pairing: Pairing, ended: FightEnded) -> RungTry | None:
    """Stopping while ahead is no pass, or luck alone would do."""
    if not pairing.rung or (rung := LADDER.get(pairing.bot or "")) is None:
        return None
    if ended.reason != "finished":
        return RungTry(None, passed=False)
    lead = ended.score[0] - ended.score[1]
    return RungTry(lead, lead >= rung.pass_mark)


def _change(before: Skill, after: Skill) -> RatingChange:
    return RatingChange(before.rating, after.rating)


def _outcome(ended: FightEnded, seat: int) -> Outcome:
    if ended.stopped:
        return "stopped"
    if ended.winner is None:
        return "abandoned" if ended.reason == "abandoned" else "drew"
    return "won" if ended.winner == seat else "lost"
