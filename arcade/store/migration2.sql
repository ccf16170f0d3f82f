-- From version 1 to version 2. A new database runs schema.sql and then this, so it equals a migrated one.

-- The latest time at which anything was recorded, to tell a clock that has gone back.
ALTER TABLE meta ADD COLUMN newest_record INTEGER;
UPDATE meta SET newest_record = (SELECT at FROM games ORDER BY id DESC LIMIT 1);

-- A row for each collection.
CREATE TABLE closed_periods (
  number          INTEGER PRIMARY KEY,
  opened          INTEGER,          -- NULL for the first period of the books
  closed          INTEGER NOT NULL,
  coins_slot_1    INTEGER NOT NULL,
  coins_slot_2    INTEGER NOT NULL,
  valued_coins    INTEGER NOT NULL, -- the others came while no currency was set
  games           INTEGER NOT NULL,
  service_credits INTEGER NOT NULL
) STRICT;

CREATE TABLE closed_takings (
  number   INTEGER NOT NULL REFERENCES closed_periods,
  currency TEXT NOT NULL,    -- ISO 4217
  amount   INTEGER NOT NULL, -- in its smallest unit
  PRIMARY KEY (number, currency)
) STRICT, WITHOUT ROWID;

-- For each name's best game.
CREATE INDEX best_of_name ON games (table_id, name, key1, key2, key3) WHERE listed AND name != '';

-- The rest is the cabinet's history as a hub is told of it. Games up to last_old_id are from version 1.
ALTER TABLE meta ADD COLUMN last_old_id INTEGER NOT NULL DEFAULT 0;
UPDATE meta SET last_old_id = last_id;

-- Each game, tally and collection has the number of its latest change.
CREATE TABLE changes (
  number INTEGER PRIMARY KEY,
  kind   INTEGER NOT NULL,
  item   INTEGER NOT NULL,
  UNIQUE (kind, item)
) STRICT;

-- A run is what one start of the program stored. One with no first_change only has tallies.
CREATE TABLE runs (
  number       INTEGER PRIMARY KEY,
  id           TEXT NOT NULL UNIQUE,
  first_change INTEGER
) STRICT;

CREATE TABLE tallies (
  id      INTEGER PRIMARY KEY,
  run     INTEGER NOT NULL REFERENCES runs,
  day     INTEGER NOT NULL,
  measure TEXT NOT NULL,
  subject TEXT NOT NULL,
  amount  INTEGER NOT NULL,
  UNIQUE (run, day, measure, subject)
) STRICT;

-- A row outlasts a game that was continued, and then has the venue_id of the record that replaced it.
CREATE TABLE venue_games (
  id          INTEGER PRIMARY KEY,
  venue_id    TEXT NOT NULL,
  run         INTEGER NOT NULL REFERENCES runs,
  player      TEXT NOT NULL DEFAULT '',
  replaced_by TEXT NOT NULL DEFAULT ''
) STRICT;

-- Replays that are on no table, until a hub has them.
CREATE TABLE held_replays (
  id   INTEGER PRIMARY KEY,
  size INTEGER NOT NULL,
  data BLOB NOT NULL
) STRICT;
CREATE INDEX held_sizes ON held_replays (id, size); -- to add them up without reading them

PRAGMA user_version = 2;
