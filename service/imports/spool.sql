-- An import's working copy of its log, in SQLite. Times are seconds since 1970, and `body` is MessagePack.
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA temp_store = FILE;
PRAGMA cache_size = -30000;

-- The file's cells, pickled, while its customs are being decided. So the file need not be read again.
CREATE TABLE blocks (place INTEGER PRIMARY KEY, body BLOB);

-- `line` is a part's first. `wall` is set in place of `at` while it is not known which moment a local time means.
CREATE TABLE parts (
    line INTEGER PRIMARY KEY, table_id TEXT, shoe TEXT, number INTEGER, at REAL, wall REAL, body BLOB
);
CREATE INDEX parts_repeated ON parts (table_id, line) WHERE wall IS NOT NULL;

-- Bad rows that do not say which hand they are of.
CREATE TABLE strays (table_id TEXT, at REAL, deal TEXT, line INTEGER, PRIMARY KEY (table_id, at, deal)) WITHOUT ROWID;

-- `line` is the hand's first. `booked` is the entry that already has it. One that is refused is not `settled`.
CREATE TABLE hands (
    line INTEGER PRIMARY KEY, table_id TEXT, shoe TEXT, number INTEGER, at REAL, content TEXT, booked INTEGER,
    settled BLOB, body BLOB
);

-- The hands that the books hold near the log's times. One is `claimed` once a hand of the log is found to be it.
-- One is `untyped` if its format had no types of stake.
CREATE TABLE booked (
    table_id TEXT, seq INTEGER, at REAL, until REAL, shoe INTEGER, voided INTEGER, label TEXT, number INTEGER,
    deal TEXT, content TEXT, untyped INTEGER, claimed INTEGER DEFAULT 0, PRIMARY KEY (table_id, seq)
);
CREATE INDEX booked_in_order ON booked (table_id, at, seq);
CREATE INDEX booked_by_content ON booked (table_id, content, at) WHERE NOT claimed;
CREATE INDEX booked_by_deal ON booked (table_id, deal, at) WHERE NOT claimed;
CREATE INDEX booked_unclaimed ON booked (table_id, at) WHERE NOT claimed AND NOT voided;

-- The hands in order of play, each in its shoe, and whether it is to be booked.
CREATE TABLE plan (place INTEGER PRIMARY KEY, line INTEGER, run INTEGER, key TEXT);
CREATE INDEX plan_by_run ON plan (run);

-- A run is one shoe of the log. `shoe` is the table's number for it, once it has one.
CREATE TABLE runs (run INTEGER PRIMARY KEY, shoe INTEGER, anchored INTEGER);

CREATE TABLE rejections (line INTEGER PRIMARY KEY, code TEXT, detail TEXT);
