-- One row. The daily bot's rule follows from the date and this secret.
CREATE TABLE lobby (secret BLOB NOT NULL);
INSERT INTO lobby VALUES (randomblob(32));

-- With `hand`, player0's throws were left ahead, and `challenge` is that hand's code.
ALTER TABLE fights ADD COLUMN hand INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fights ADD COLUMN daily TEXT;  -- the day, as in `dailies`
ALTER TABLE fights ADD COLUMN rung INTEGER NOT NULL DEFAULT 0;

-- The only unrevealed moves that are ever stored. A row goes with its fight's result.
CREATE TABLE hands (
    code        TEXT PRIMARY KEY,
    player      TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    recipient   TEXT,                  -- the one player who may accept it
    moves       TEXT NOT NULL,         -- r, p or s for each round
    created_at  REAL NOT NULL
) WITHOUT ROWID;

CREATE INDEX hands_by_player ON hands (player);

-- Results of hands, until their owners dismiss them.
CREATE TABLE unseen_results (
    player  TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    fight   INTEGER NOT NULL,
    PRIMARY KEY (player, fight)
) WITHOUT ROWID;

CREATE TABLE dailies (
    player  TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    day     TEXT NOT NULL,             -- in UTC, as 2026-12-25
    fight   INTEGER NOT NULL,
    streak  INTEGER NOT NULL,          -- days in a row, up to this one
    score   INTEGER,                   -- rounds won; null while live
    marks   TEXT,                      -- w, l or t for each round, which outlast a prune
    PRIMARY KEY (player, day)
) WITHOUT ROWID;

CREATE INDEX daily_places ON dailies (day, score);

CREATE TABLE rungs (
    player    TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    bot       TEXT NOT NULL,
    best      INTEGER,                 -- the greatest lead in a match played to its end
    passed    INTEGER NOT NULL,
    failures  INTEGER NOT NULL,
    PRIMARY KEY (player, bot)
) WITHOUT ROWID;
