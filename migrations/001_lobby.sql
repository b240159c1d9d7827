-- Times are Unix seconds. A `fight` column holds a fight's number, not its public id. A format is
-- the pair of columns first_to and rounds, of which one is null.

CREATE TABLE players (
    id          TEXT PRIMARY KEY,
    name        TEXT NOT NULL,
    name_key    TEXT NOT NULL UNIQUE,  -- the name without case, spaces or invisible characters
    token_hash  BLOB NOT NULL UNIQUE,  -- SHA-256
    bot         INTEGER NOT NULL,      -- an outsider's program
    remember    INTEGER NOT NULL DEFAULT 1,
    banned      INTEGER NOT NULL DEFAULT 0,
    created_at  INTEGER NOT NULL,
    seen_at     INTEGER NOT NULL,      -- kept to within a day
    has_thrown  INTEGER NOT NULL DEFAULT 0,  -- in a finished fight; until then, a guest
    fights      INTEGER NOT NULL DEFAULT 0,  -- finished ones, stopped and abandoned too
    wins        INTEGER NOT NULL DEFAULT 0,
    losses      INTEGER NOT NULL DEFAULT 0,
    draws       INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE INDEX guests ON players (seen_at) WHERE NOT has_thrown AND NOT banned;

CREATE TABLE invites (
    code        TEXT PRIMARY KEY,
    player      TEXT NOT NULL UNIQUE REFERENCES players ON DELETE CASCADE,
    first_to    INTEGER,
    rounds      INTEGER,
    created_at  REAL NOT NULL,         -- with its fraction, since --friend-wait may have one
    wait_skipped INTEGER NOT NULL      -- the watcher has already been called
) WITHOUT ROWID;

-- A fight outlives its players' accounts, so player0 and player1 may name nobody.
CREATE TABLE fights (
    number      INTEGER PRIMARY KEY,
    id          TEXT NOT NULL UNIQUE,
    player0     TEXT NOT NULL,
    player1     TEXT,
    bot         TEXT,                  -- the built-in bot in seat 1
    first_to    INTEGER,
    rounds      INTEGER,
    listed      INTEGER NOT NULL,
    remembered  INTEGER NOT NULL,      -- the bots may learn from it
    started_at  INTEGER NOT NULL,
    ended_at    INTEGER,
    score0      INTEGER NOT NULL DEFAULT 0,  -- written with the result
    score1      INTEGER NOT NULL DEFAULT 0,
    winner      INTEGER,
    reason      TEXT,                  -- null while live
    stopped     INTEGER NOT NULL DEFAULT 0,
    pruned      INTEGER NOT NULL DEFAULT 0,
    CHECK ((player1 IS NULL) != (bot IS NULL)),
    CHECK ((first_to IS NULL) != (rounds IS NULL))
);

CREATE INDEX live_fights ON fights (number) WHERE reason IS NULL;

-- Revealed rounds only. A move is r, p or s, and null if missed. Seals and winners follow.
CREATE TABLE rounds (
    fight   INTEGER NOT NULL,
    round   INTEGER NOT NULL,
    move0   TEXT,
    move1   TEXT,
    salt0   BLOB,
    salt1   BLOB,
    PRIMARY KEY (fight, round)
) WITHOUT ROWID;

-- A round is committed here first, and filed in `rounds` within a second or with its fight's result.
-- Appending costs a commit one page, where `rounds` would cost it one or more for each fight.
CREATE TABLE new_rounds (
    fight_id  TEXT NOT NULL,
    round     INTEGER NOT NULL,
    move0     TEXT,
    move1     TEXT,
    salt0     BLOB,
    salt1     BLOB
);

-- The tables below are written in a result's own transaction, so that no page has to add up fights.

CREATE TABLE results (
    player      TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    fight       INTEGER NOT NULL,
    seat        INTEGER NOT NULL,
    outcome     TEXT NOT NULL,
    rating      INTEGER,               -- after the fight, if it was rated
    remembered  INTEGER NOT NULL,      -- cleared when the player has the bots forget
    PRIMARY KEY (player, fight)
) WITHOUT ROWID;

CREATE INDEX remembered_results ON results (player, fight) WHERE remembered;
CREATE INDEX rated_results ON results (player, fight, rating) WHERE rating IS NOT NULL;

CREATE TABLE ratings (
    player  TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    mu      REAL NOT NULL,
    sigma   REAL NOT NULL,
    rating  INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    losses  INTEGER NOT NULL,
    draws   INTEGER NOT NULL
) WITHOUT ROWID;

CREATE INDEX leaderboard ON ratings (rating DESC);

CREATE TABLE head_to_head (
    player    TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    opponent  TEXT NOT NULL,           -- a player's id, or a built-in bot's name
    built_in  INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    losses    INTEGER NOT NULL,
    draws     INTEGER NOT NULL,
    PRIMARY KEY (player, opponent)
) WITHOUT ROWID;

CREATE INDEX most_met ON head_to_head (player, wins + losses + draws);

-- From the people's side.
CREATE TABLE bot_records (
    bot          TEXT PRIMARY KEY,
    wins         INTEGER NOT NULL,
    losses       INTEGER NOT NULL,
    draws        INTEGER NOT NULL,
    rounds_won   INTEGER NOT NULL,
    rounds_lost  INTEGER NOT NULL
) WITHOUT ROWID;
