"""Fill a new database with made-up history. Usage: python fill.py FILE PLAYERS FIGHTS

Player N has the token `token-N`. The first fights are against bots, and give every tenth player a
full remembered past, even if that takes more than FIGHTS. Player 0 is in a tenth of the rest.
Every fifth player has blocked five others. Ratings are random.
"""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random

from throwdown.bots.registry import ROSTER
from throwdown.game.rules import Move, round_winner
from throwdown.server.ids import hash_token, new_id
from throwdown.server.players.names import parse_name
from throwdown.server.store.fights import RECENT_ROUNDS
from throwdown.server.store.rows import LETTERS
from throwdown.server.store.sqlite.file import migrate

FIRST_TO = 3
# Fights take their moves from this many scripts, so that SQLite can write the rounds by itself.
SCRIPTS = 1000
BOT_SHARE = 1 / 3
BLOCKS_EACH = 5
BOTS = [*ROSTER]
NOW = int(time.time())

ADD_PLAYER = f"""
    INSERT INTO players (id, name, name_key, name_look, token_hash, bot, created_at, seen_at)
    VALUES (?, ?, ?, ?, ?, 0, {NOW}, {NOW})"""
ADD_FIGHT = f"""
    INSERT INTO fights (number, id, player0, player1, bot, score0, score1, winner, remembered,
                        first_to, listed, started_at, ended_at, reason)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, {FIRST_TO}, 1, {NOW}, {NOW}, 'finished')"""
DERIVE_THE_REST = f"""
    INSERT INTO rounds SELECT number, round, move0, move1, randomblob(16), randomblob(16)
    FROM fights CROSS JOIN scripts ON script = number % {SCRIPTS};

    CREATE TEMP TABLE sides AS
    SELECT player0 AS player, coalesce(player1, bot) AS opponent, bot NOT NULL AS built_in, number,
           0 AS seat, winner = 0 AS won, remembered FROM fights
    UNION ALL SELECT player1, player0, 0, number, 1, winner = 1, 0 FROM fights WHERE bot IS NULL
    ORDER BY 1, 4;

    INSERT INTO results SELECT player, number, seat, iif(won, 'won', 'lost'),
        iif(built_in, NULL, 1500 + random() % 500), remembered FROM sides;
    INSERT INTO head_to_head SELECT player, opponent, built_in, sum(won), sum(NOT won), 0
    FROM sides GROUP BY player, opponent;
    INSERT INTO ratings (player, mu, sigma, rating, wins, losses, draws)
    SELECT player, (rating - 1000) / 40.0 + 9, 3, rating, wins, losses, 0
    FROM (SELECT player, max(number) AS fight, sum(won) AS wins, sum(NOT won) AS losses
          FROM sides WHERE NOT built_in GROUP BY player) JOIN results USING (player, fight);
    INSERT INTO bot_records SELECT bot, sum(winner = 0), sum(winner), 0, sum(score0), sum(score1)
    FROM fights WHERE bot NOT NULL GROUP BY bot;
    UPDATE players SET (has_thrown, fights, wins, losses) = (
        SELECT 1, total(wins + losses), total(wins), total(losses)
        FROM head_to_head WHERE player = id);"""

chance = Random(0)


def add_script(db: sqlite3.Connection, script: int) -> list[int]:
    """One fight's moves. Returns its score."""
    score, round_ = [0, 0], 0
    while max(score) < FIRST_TO:
        left, right = chance.choices([*Move], k=2)
        round_ += 1
        row = (script, round_, LETTERS[left], LETTERS[right])
        db.execute("INSERT INTO scripts VALUES (?, ?, ?, ?)", row)
        if (winner := round_winner((left, right))) is not None:
            score[winner] += 1
    return score


def pairings(players: list[str], fights: int) -> Iterator[tuple[str, str | None]]:
    """None stands for a bot."""
    pasts = players[::10] * (RECENT_ROUNDS // FIRST_TO)
    for player in pasts:
        yield player, None
    others = players[1:]
    for count in range(fights - len(pasts)):
        left, right = chance.sample(others, 2)
        yield left if count % 10 else players[0], None if chance.random() < BOT_SHARE else right


def fill(db: sqlite3.Connection, player_count: int, fight_count: int) -> None:
    db.executescript("""
        PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;
        CREATE TEMP TABLE scripts (script INTEGER, round, move0, move1, PRIMARY KEY (script, round))
    """)
    players = [new_id(chance) for _ in range(player_count)]
    for index, player in enumerate(players):
        name = parse_name(f"Player {index}")
        db.execute(ADD_PLAYER, (player, *name, hash_token(f"token-{index}")))
    scores = [add_script(db, script) for script in range(SCRIPTS)]
    for number, (left, right) in enumerate(pairings(players, fight_count), 1):
        bot = None if right else chance.choice(BOTS)
        score = scores[number % SCRIPTS]
        result = (*score, score.index(FIRST_TO))
        db.execute(ADD_FIGHT, (number, new_id(chance), left, right, bot, *result, bool(bot)))
    for player in players[3::5]:
        pests = {*chance.sample(players, BLOCKS_EACH)} - {player}
        db.executemany("INSERT INTO blocks VALUES (?, ?)", [(player, pest) for pest in pests])
    db.executescript(DERIVE_THE_REST)


if __name__ == "__main__":
    _, file, players, fights = sys.argv
    migrate(Path(file))
    with closing(sqlite3.connect(file)) as connection:
        fill(connection, int(players), int(fights))
