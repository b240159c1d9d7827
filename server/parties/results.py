"""A contest in full, for the API and for a spreadsheet."""

import csv
import io
from collections.abc import Mapping

from ...game.contests.record import ContestRecord
from ...game.protocol.messages import PlayerInfo
from ...game.text import spreadsheet_text
from .contest import placings
from .showdown_contest import reveal


def as_json(contest: str, record: ContestRecord, names: Mapping[str, PlayerInfo]) -> object:
    fights = [
        {
            "fight": bout.fight,
            "stage": number,
            "players": bout.players,
            "winner": bout.winner,
            "score": bout.score if bout.done else None,
        }
        for number, stage in enumerate(record.stages, 1)
        for bout in stage
        if bout.fight
    ]
    return {
        "kind": record.rules.kind,
        "goal": record.rules.goal,
        "finished": record.finished,
        "called_off": record.called_off,
        "standings": [*placings(record, names)],
        "fights": fights,
        "rounds": [reveal(contest, record, at + 1) for at in range(len(record.rounds))],
    }


def as_csv(record: ContestRecord, names: Mapping[str, PlayerInfo]) -> bytes:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(("place", "name", "points", "withdrawn", "id"))
    for row in placings(record, names):
        name = spreadsheet_text(row.player.name)
        writer.writerow((row.place, name, row.points, row.withdrawn, row.player.id))
    # Without the byte order mark, Excel garbles every name that is not ASCII.
    return text.getvalue().encode("utf-8-sig")
