-- What a name looks like. It is not unique, since older names may look alike. SQL can't work it
-- out, so the server fills it in for the names that were here before.
ALTER TABLE players ADD COLUMN name_look TEXT;
CREATE INDEX look_alikes ON players (name_look);
CREATE INDEX banned_players ON players (id) WHERE banned;

-- The challenge that the fight used up. Invites' fights are unlisted.
ALTER TABLE fights ADD COLUMN challenge TEXT;
CREATE INDEX used_invites ON fights (challenge) WHERE NOT listed AND challenge IS NOT NULL;

-- Outsiders' programs are rated among themselves.
ALTER TABLE ratings ADD COLUMN program INTEGER NOT NULL DEFAULT 0;
DROP INDEX leaderboard;
CREATE INDEX leaderboard ON ratings (program, rating DESC);
