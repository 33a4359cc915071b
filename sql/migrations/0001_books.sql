-- Stored format 1. Amounts are integers of the currency's smallest unit; ids sort by their bytes.

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP USING ERRCODE = 'restrict_violation';
END $$;

-- Statement triggers, because row triggers miss TRUNCATE; ALWAYS, because the replica role skips the others.
CREATE PROCEDURE make_append_only(relation regclass) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format(
        'CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON %s EXECUTE FUNCTION refuse_change()',
        relation);
    EXECUTE format('ALTER TABLE %s ENABLE ALWAYS TRIGGER append_only', relation);
END $$;


-- Set-up and access

CREATE TABLE properties (
    id                 text COLLATE "C" PRIMARY KEY,
    name               text NOT NULL,
    timezone           text NOT NULL,
    day_starts_at      time NOT NULL,
    fiscal_year_starts smallint NOT NULL CHECK (fiscal_year_starts BETWEEN 1 AND 12),
    opens_on           date NOT NULL,
    cash_threshold     text NOT NULL,  -- in major units of whichever currency a table has
    account_codes      jsonb NOT NULL
);

-- A table's row is its lock. All but its id comes from its journal.
CREATE TABLE tables (
    id       text COLLATE "C" PRIMARY KEY,
    property text COLLATE "C" NOT NULL REFERENCES properties,
    setup    jsonb NOT NULL,
    head     jsonb NOT NULL
) WITH (fillfactor = 20);
CREATE INDEX tables_by_property ON tables (property, id);

CREATE TABLE keys (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name       text COLLATE "C" NOT NULL,
    digest     bytea NOT NULL UNIQUE,
    roles      text[] NOT NULL CHECK (cardinality(roles) > 0),
    tables     text[],
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    created_by text NOT NULL
);
CALL make_append_only('keys');

CREATE TABLE revocations (
    key_id     integer PRIMARY KEY REFERENCES keys,
    revoked_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    revoked_by text NOT NULL
);
CALL make_append_only('revocations');


-- The journal

CREATE TABLE journal (
    table_id text COLLATE "C" NOT NULL REFERENCES tables,
    seq      bigint NOT NULL CHECK (seq > 0),
    voids    bigint CHECK (voids < seq),
    part     integer NOT NULL,
    key      text COLLATE "C",
    hash     bytea NOT NULL,
    text     text NOT NULL,
    PRIMARY KEY (table_id, seq),
    CONSTRAINT journal_hash_is_of_text CHECK (hash = sha256(convert_to(text, 'UTF8')))
);
CREATE UNIQUE INDEX journal_key_used_once ON journal (table_id, key, part) WHERE key IS NOT NULL;
CREATE UNIQUE INDEX journal_voided_once ON journal (table_id, voids) WHERE voids IS NOT NULL;
CALL make_append_only('journal');

DO $$
BEGIN
    ALTER TABLE journal ALTER text SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
    NULL;  -- A server built without lz4 keeps its own, slower, compression.
END $$;

CREATE FUNCTION refuse_gap() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (
        SELECT FROM added
        WHERE seq > 1 AND (SELECT 1 FROM journal j WHERE j.table_id = added.table_id AND j.seq = added.seq - 1) IS NULL
    ) THEN
        RAISE EXCEPTION 'a journal is numbered without gaps' USING ERRCODE = 'check_violation';
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER gapless AFTER INSERT ON journal REFERENCING NEW TABLE AS added EXECUTE FUNCTION refuse_gap();
ALTER TABLE journal ENABLE ALWAYS TRIGGER gapless;


-- Projections: derived from the journal in the append's transaction, and rewritten from it by a rebuild.

-- A table's rules, shoes and shifts.
CREATE TABLE timelines (
    table_id  text COLLATE "C" NOT NULL,
    kind      text COLLATE "C" NOT NULL CHECK (kind IN ('rules', 'shoe', 'shift')),
    number    integer NOT NULL,
    starts_at timestamptz NOT NULL,
    state     jsonb NOT NULL,
    PRIMARY KEY (table_id, kind, number)
) WITH (fillfactor = 50);
CREATE INDEX timelines_by_time ON timelines (table_id, kind, starts_at, number);

-- The tabs that are not zero.
CREATE TABLE tabs (
    table_id text COLLATE "C" NOT NULL,
    patron   text COLLATE "C",
    seat     smallint,
    balance  numeric NOT NULL CHECK (balance <> 0),
    UNIQUE NULLS NOT DISTINCT (table_id, patron, seat)
) WITH (fillfactor = 50);

CREATE TABLE entries (
    table_id    text COLLATE "C" NOT NULL,
    seq         bigint NOT NULL,
    at          timestamptz NOT NULL,
    recorded_at timestamptz NOT NULL,
    amount      bigint,
    gaming_day  date NOT NULL,
    booked_day  date NOT NULL,
    shoe        integer,
    shift       integer,
    number      integer,
    kind        text COLLATE "C" NOT NULL,
    actor       text COLLATE "C" NOT NULL,
    dealer      text COLLATE "C",
    outcome     text COLLATE "C",
    action      text COLLATE "C",
    patron      text COLLATE "C",
    flags       text[] NOT NULL,
    PRIMARY KEY (table_id, seq)
);
-- Searches go in this order, so that a page starts where the last one ended, however deep it lies.
CREATE INDEX entries_in_order ON entries (gaming_day, at, table_id, seq);
CREATE INDEX entries_by_table ON entries (table_id, gaming_day, at, seq);
CREATE INDEX entries_by_shoe ON entries (shoe, table_id);
CREATE INDEX entries_by_patron ON entries (patron, gaming_day, at, table_id, seq) WHERE patron IS NOT NULL;
CREATE INDEX entries_flagged ON entries (gaming_day, at, table_id, seq) WHERE flags <> '{}';

CREATE TABLE postings (
    table_id   text COLLATE "C" NOT NULL,
    seq        bigint NOT NULL,
    amount     bigint NOT NULL CHECK (amount <> 0),
    booked_day date NOT NULL,
    line       smallint NOT NULL,
    seat       smallint,
    account    text COLLATE "C" NOT NULL,
    patron     text COLLATE "C",
    balance    numeric,
    PRIMARY KEY (table_id, seq, line)
);
CREATE INDEX postings_on_tabs ON postings (patron, table_id, seq, line) WHERE account = 'tab';

CREATE FUNCTION refuse_imbalance() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM added GROUP BY table_id, seq, booked_day HAVING sum(amount) <> 0) THEN
        RAISE EXCEPTION 'the postings of an entry must sum to zero' USING ERRCODE = 'check_violation';
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER balanced AFTER INSERT ON postings REFERENCING NEW TABLE AS added EXECUTE FUNCTION refuse_imbalance();
ALTER TABLE postings ENABLE ALWAYS TRIGGER balanced;

-- The postings summed by day, so that a balance never needs the whole history.
CREATE TABLE balances (
    table_id   text COLLATE "C" NOT NULL,
    account    text COLLATE "C" NOT NULL,
    booked_day date NOT NULL,
    debit      numeric NOT NULL,
    credit     numeric NOT NULL,
    PRIMARY KEY (table_id, account, booked_day)
) WITH (fillfactor = 70);

CREATE TABLE wagers (
    table_id      text COLLATE "C" NOT NULL,
    seq           bigint NOT NULL,
    at            timestamptz NOT NULL,
    amount        bigint NOT NULL,
    action        bigint NOT NULL,
    commission    bigint NOT NULL,
    net           bigint NOT NULL,
    gaming_day    date NOT NULL,
    booked_day    date NOT NULL,
    rules_version integer NOT NULL,
    line          smallint NOT NULL,
    sign          smallint NOT NULL,
    seat          smallint,
    against_house boolean NOT NULL,
    bet           text COLLATE "C" NOT NULL,
    patron        text COLLATE "C"
);
-- Not a key on `line`: an index stores equal keys once, which saves a tenth of a hand's storage. An entry's rows
-- are written with its row of `entries`, whose key keeps them from being written twice.
CREATE INDEX wagers_by_entry ON wagers (table_id, seq);
CREATE INDEX wagers_by_day ON wagers (table_id, booked_day);
CREATE INDEX wagers_by_patron ON wagers (patron, gaming_day, at, table_id, seq) WHERE patron IS NOT NULL;

-- What each entry adds to the figures of play.
CREATE TABLE figures (
    table_id             text COLLATE "C" NOT NULL,
    seq                  bigint NOT NULL,
    handle               bigint NOT NULL,
    pushed               bigint NOT NULL,
    gross_win            bigint NOT NULL,
    commission_charged   bigint NOT NULL,
    commission_collected bigint NOT NULL,
    commission_forgiven  bigint NOT NULL,
    mispaid              bigint NOT NULL,
    cagnotte             bigint NOT NULL,
    booked_day           date NOT NULL,
    shift                integer,
    hands                smallint NOT NULL,
    ties                 smallint NOT NULL,
    wagers               smallint NOT NULL,
    voids                smallint NOT NULL,
    pushes               smallint NOT NULL,
    prior_period         boolean NOT NULL,
    variance             numeric NOT NULL,
    PRIMARY KEY (table_id, seq)
);
CREATE INDEX figures_by_day ON figures (table_id, booked_day);

-- What each entry adds to its shift's counted figures.
CREATE TABLE counts (
    table_id         text COLLATE "C" NOT NULL,
    seq              bigint NOT NULL,
    booked_day       date NOT NULL,
    shift            integer NOT NULL,
    uncounted_shifts smallint NOT NULL,
    prior_period     boolean NOT NULL,
    opener           numeric NOT NULL,
    closer           numeric NOT NULL,
    fills            numeric NOT NULL,
    credits          numeric NOT NULL,
    drop             numeric NOT NULL,
    counted_win      numeric NOT NULL,
    over_short       numeric NOT NULL,
    cagnotte_counted numeric NOT NULL,
    PRIMARY KEY (table_id, seq)
);
CREATE INDEX counts_by_day ON counts (table_id, booked_day);


-- Reports

-- The list of work due: the last `seq` of a table to affect a day, until a build of that day has covered it.
CREATE TABLE day_marks (
    table_id text COLLATE "C" NOT NULL,
    day      date NOT NULL,
    seq      bigint NOT NULL,
    PRIMARY KEY (table_id, day)
) WITH (fillfactor = 50);

-- `totals` repeats the text's sums by currency, so that a year to date need not read a year of reports.
CREATE TABLE revisions (
    property text COLLATE "C" NOT NULL REFERENCES properties,
    day      date NOT NULL,
    revision integer NOT NULL CHECK (revision > 0),
    built_at timestamptz NOT NULL,
    totals   jsonb NOT NULL,
    text     text NOT NULL,
    PRIMARY KEY (property, day, revision)
);
CALL make_append_only('revisions');

CREATE TABLE locks (
    property  text COLLATE "C" NOT NULL REFERENCES properties,
    period    text COLLATE "C" NOT NULL,
    through   date NOT NULL,
    locked_at timestamptz NOT NULL,
    locked_by text NOT NULL,
    PRIMARY KEY (property, period)
);
CALL make_append_only('locks');


-- Seals and verification

-- `text` is what was signed. The columns before it repeat parts of it, to find a seal by.
CREATE TABLE seals (
    property  text COLLATE "C" NOT NULL REFERENCES properties,
    number    integer NOT NULL CHECK (number > 0),
    day       date,
    revision  integer,
    period    text COLLATE "C",
    key_id    text NOT NULL,
    sealed_at timestamptz NOT NULL,
    text      text NOT NULL,
    signature text NOT NULL,
    PRIMARY KEY (property, number),
    UNIQUE (property, day, revision),
    UNIQUE (property, period),
    CHECK ((day IS NULL) = (revision IS NULL) AND (day IS NULL) <> (period IS NULL))
);
CALL make_append_only('seals');

-- The workers' latest verification of each table. The last that found no fault left `checkpoint`, the table's state,
-- and `last_seal`, which is where the next one starts.
CREATE TABLE verifications (
    table_id    text COLLATE "C" PRIMARY KEY,
    verified_at timestamptz NOT NULL,
    through     bigint NOT NULL,
    entries     bigint NOT NULL,
    faults      jsonb NOT NULL,
    last_seal   integer,
    checkpoint  text
);
