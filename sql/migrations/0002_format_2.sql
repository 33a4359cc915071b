-- Stored format 2.

-- Each write of format 1's release names this relation, so one that was left running now writes nothing.
ALTER TABLE day_marks RENAME TO marked_days;

-- Line 1 takes a shift's figures off a day that it has left.
ALTER TABLE counts ADD line smallint NOT NULL DEFAULT 0, DROP CONSTRAINT counts_pkey, ADD PRIMARY KEY (table_id, seq, line);

-- The entries that a correction has moved into a shift, or out of any.
CREATE TABLE moves (
    table_id text COLLATE "C" NOT NULL,
    seq      bigint NOT NULL,
    entry    bigint NOT NULL,
    line     integer NOT NULL,
    shift    integer,
    PRIMARY KEY (table_id, seq, line)
);
CREATE INDEX moves_by_entry ON moves (table_id, entry, seq);

-- What a book remembers by name: a table's markers, and a cage's patrons and trips.
CREATE TABLE registers (
    table_id text COLLATE "C" NOT NULL,
    kind     text COLLATE "C" NOT NULL,
    name     text COLLATE "C" NOT NULL,
    state    jsonb NOT NULL,
    PRIMARY KEY (table_id, kind, name)
) WITH (fillfactor = 70);
CREATE INDEX registers_by_name ON registers (name, kind);

INSERT INTO registers
SELECT p.table_id, 'markers', p.patron,
    jsonb_build_object('balance', (sum(p.amount) * ('1e-' || (t.setup #>> '{currency,digits}'))::numeric)::text)
FROM postings p JOIN tables t ON t.id = p.table_id
WHERE p.account = 'markers' GROUP BY t.id, p.table_id, p.patron;

-- Checkpoints of format 1 lack the markers, so the next nightly verification starts from entry 1.
UPDATE verifications SET last_seal = NULL, checkpoint = NULL;

-- Rolling and free stakes. Cash chips have no `stake_type`, and each figure is null while it is zero.
ALTER TABLE wagers ADD stake_type text COLLATE "C";
CREATE INDEX wagers_by_stake_type ON wagers (stake_type, gaming_day, at, table_id, seq) WHERE stake_type IS NOT NULL;
ALTER TABLE figures ADD rolling_wagered bigint, ADD rolling_volume bigint, ADD rolling_win bigint,
    ADD promo_played bigint, ADD promo_taken bigint, ADD promo_paid bigint;
ALTER TABLE counts ADD non_rolling_drop numeric, ADD non_rolling_win numeric;
