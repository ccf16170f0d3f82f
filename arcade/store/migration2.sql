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

PRAGMA user_version = 2;
