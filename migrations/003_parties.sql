-- These tables name players who may be gone.

ALTER TABLE fights ADD COLUMN contest TEXT;
ALTER TABLE fights ADD COLUMN clock REAL;  -- seconds a round, in place of the lobby's

-- A party is deleted, with its members, when it closes. Its contests stay.
CREATE TABLE parties (
    code     TEXT PRIMARY KEY,
    host     TEXT NOT NULL,
    locked   INTEGER NOT NULL,
    used_at  INTEGER NOT NULL
) WITHOUT ROWID;

-- The rowid says who has been there longest.
CREATE TABLE members (
    party    TEXT NOT NULL,
    player   TEXT NOT NULL,
    removed  INTEGER NOT NULL,         -- by the host, and so kept out
    UNIQUE (party, player)
);

CREATE TABLE contests (
    number      INTEGER PRIMARY KEY,
    id          TEXT NOT NULL UNIQUE,
    party       TEXT NOT NULL,
    kind        TEXT NOT NULL,
    goal        TEXT NOT NULL,
    first_to    INTEGER NOT NULL,
    clock       REAL NOT NULL,
    pause       REAL NOT NULL,
    starters    INTEGER NOT NULL,
    started_at  INTEGER NOT NULL,
    ended_at    INTEGER,
    called_off  INTEGER NOT NULL DEFAULT 0,
    chosen      TEXT NOT NULL DEFAULT '[]'  -- JSON: who won, or who pays
);

CREATE INDEX parties_contests ON contests (party);
CREATE INDEX live_contests ON contests (number) WHERE ended_at IS NULL;

CREATE TABLE entrants (
    contest    TEXT NOT NULL,
    draw       INTEGER NOT NULL,
    player     TEXT NOT NULL,
    withdrawn  INTEGER NOT NULL,
    PRIMARY KEY (contest, draw)
) WITHOUT ROWID;

-- A stage's bouts are written together, each with the id that its fight will have.
CREATE TABLE bouts (
    contest   TEXT NOT NULL,
    stage     INTEGER NOT NULL,
    slot      INTEGER NOT NULL,
    player0   TEXT,
    player1   TEXT,
    done      INTEGER NOT NULL,
    winner    TEXT,
    fight_id  TEXT,
    score0    INTEGER NOT NULL,
    score1    INTEGER NOT NULL,
    PRIMARY KEY (contest, stage, slot)
) WITHOUT ROWID;

-- Revealed rounds only.
CREATE TABLE showdown_rounds (
    contest  TEXT NOT NULL,
    round    INTEGER NOT NULL,
    throws   TEXT NOT NULL,            -- JSON: by player, r, p, s, or null for a miss
    UNIQUE (contest, round)
);
