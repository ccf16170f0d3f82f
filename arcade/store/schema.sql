-- Version 1. Times are Unix seconds; days count from 1970-01-01, local time.

CREATE TABLE meta (
  entries        INTEGER NOT NULL, -- ledger entries applied, so that none is applied twice
  last_id        INTEGER NOT NULL, -- of a game or a crash
  books_cleared  INTEGER,
  scores_cleared INTEGER
) STRICT;
INSERT INTO meta VALUES (0, 0, NULL, NULL);

CREATE TABLE accounts (
  counter  TEXT NOT NULL,
  subject  TEXT NOT NULL,
  period   INTEGER NOT NULL,
  lifetime INTEGER NOT NULL,
  PRIMARY KEY (counter, subject)
) STRICT, WITHOUT ROWID;

-- Clearing the scores retires these few rows instead of rewriting every game.
CREATE TABLE score_tables (
  id      INTEGER PRIMARY KEY,
  mode    TEXT NOT NULL,
  rules   TEXT NOT NULL,
  ranking TEXT NOT NULL,
  cleared INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX live_tables ON score_tables (mode, rules, ranking) WHERE NOT cleared;

CREATE TABLE games (
  id          INTEGER PRIMARY KEY,
  table_id    INTEGER NOT NULL REFERENCES score_tables,
  at          INTEGER NOT NULL,
  day         INTEGER NOT NULL,
  name        TEXT NOT NULL,
  players     INTEGER NOT NULL,
  score       INTEGER NOT NULL,
  lines       INTEGER NOT NULL,
  level       INTEGER NOT NULL,
  ticks       INTEGER NOT NULL,
  grade       INTEGER NOT NULL,
  grade_name  TEXT NOT NULL,
  grade_ticks INTEGER NOT NULL,
  stage       INTEGER NOT NULL,
  completed   INTEGER NOT NULL,
  continues   INTEGER NOT NULL,
  listed      INTEGER NOT NULL, -- ranked, and not deleted
  key1        INTEGER NOT NULL, -- the sort key: smaller is better
  key2        INTEGER NOT NULL,
  key3        INTEGER NOT NULL
) STRICT;
CREATE INDEX best_ever ON games (table_id, key1, key2, key3) WHERE listed;
CREATE INDEX best_of_day ON games (day, table_id, key1, key2, key3) WHERE listed;

CREATE TABLE play_days (
  day       INTEGER PRIMARY KEY,
  last_game INTEGER NOT NULL
) STRICT;

CREATE TABLE replays (
  id   INTEGER PRIMARY KEY REFERENCES games,
  data BLOB NOT NULL
) STRICT;

CREATE TABLE crashes (
  id     INTEGER PRIMARY KEY,
  at     INTEGER NOT NULL,
  mode   TEXT NOT NULL,
  reason TEXT NOT NULL,
  replay BLOB
) STRICT;

PRAGMA user_version = 1;
