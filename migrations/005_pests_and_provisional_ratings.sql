ALTER TABLE players ADD COLUMN mute_emotes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN refuse_strangers INTEGER NOT NULL DEFAULT 0;

CREATE TABLE blocks (
    player   TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked  TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, blocked)
) WITHOUT ROWID;

CREATE INDEX blocked_players ON blocks (blocked);

CREATE TABLE name_reports (
    player    TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    name      TEXT NOT NULL,           -- as it was when reported
    reporter  TEXT NOT NULL,
    at        INTEGER NOT NULL,
    PRIMARY KEY (player, name, reporter)
) WITHOUT ROWID;

ALTER TABLE fights ADD COLUMN casual INTEGER NOT NULL DEFAULT 0;
ALTER TABLE invites ADD COLUMN casual INTEGER NOT NULL DEFAULT 0;

-- How far a rating has been tested. `opponents` has the first five ids, with commas between.
ALTER TABLE ratings ADD COLUMN opponents TEXT NOT NULL DEFAULT '';
ALTER TABLE ratings ADD COLUMN days INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN last_day TEXT NOT NULL DEFAULT '';
ALTER TABLE ratings ADD COLUMN settled INTEGER NOT NULL DEFAULT 0;

-- An id has 20 characters, so five and their commas have 104.
UPDATE ratings SET (opponents, days, last_day) = (
    SELECT coalesce(substr(group_concat(DISTINCT iif(seat, player0, player1)), 1, 104), ''),
           count(DISTINCT date(ended_at, 'unixepoch')),
           coalesce(date(max(ended_at), 'unixepoch'), '')
    FROM results CROSS JOIN fights ON number = fight
    WHERE results.player = ratings.player AND results.rating IS NOT NULL);
UPDATE ratings SET settled = wins + losses + draws >= 10 AND length(opponents) = 104 AND days >= 3;

DROP INDEX leaderboard;
CREATE INDEX leaderboard ON ratings (program, settled DESC, rating DESC);
