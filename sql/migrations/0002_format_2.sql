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

-- The wagers that were given to another patron or seat. `wager` is the `line` of one of the hand's rows in `wagers`.
CREATE TABLE reassignments (
    table_id text COLLATE "C" NOT NULL,
    seq      bigint NOT NULL,
    hand     bigint NOT NULL,
    wager    smallint NOT NULL,
    seat     smallint,
    patron   text COLLATE "C",
    PRIMARY KEY (table_id, seq)
);
CREATE INDEX reassignments_by_hand ON reassignments (table_id, hand, wager, seq);
CREATE INDEX reassignments_by_patron ON reassignments (patron);

-- Each entry that locks a round's bets, ends the round, or voids either. `round_seq` is the round's own entry.
CREATE TABLE rounds (
    table_id  text COLLATE "C" NOT NULL,
    seq       bigint NOT NULL,
    round_seq bigint NOT NULL,
    round     text COLLATE "C" NOT NULL,
    status    text COLLATE "C" NOT NULL,
    PRIMARY KEY (table_id, seq)
);
CREATE INDEX rounds_by_id ON rounds (round, table_id);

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
ALTER TABLE counts ADD counted_rolling_win numeric;

-- Statistics taken while the books were new say that each book has one row, and that all rows have the same `seq`.
-- The planner then sees no gain in a whole key over half of it. These figures stand whatever ANALYZE finds.
DO $$
DECLARE
    relation text;
BEGIN
    FOREACH relation IN ARRAY '{journal,entries,postings,wagers,figures,counts,moves,reassignments,rounds}'::text[] LOOP
        EXECUTE format('ALTER TABLE %I ALTER table_id SET (n_distinct = 20), ALTER seq SET (n_distinct = 100000)', relation);
    END LOOP;
    FOREACH relation IN ARRAY '{balances,tabs,timelines,registers}'::text[] LOOP
        EXECUTE format('ALTER TABLE %I ALTER table_id SET (n_distinct = 20)', relation);
    END LOOP;
END $$;
ALTER TABLE entries ALTER shoe SET (n_distinct = 1000);

-- A revision's `totals` now also repeats what its text says of player-banked tables. The text stays as it was sealed.
ALTER TABLE revisions DISABLE TRIGGER append_only;
UPDATE revisions r SET totals = (
    SELECT jsonb_agg(coalesce(jsonb_set(total, '{figures,player_banked}', banked.takings), total) ORDER BY place)
    FROM jsonb_array_elements(r.totals) WITH ORDINALITY AS t (total, place) LEFT JOIN LATERAL (
        SELECT jsonb_build_object('drop', sum(drop)::text, 'counted_win', sum(counted_win)::text) AS takings
        FROM jsonb_array_elements(r.text::jsonb -> 'tables') AS part,
            jsonb_to_record(nullif(part -> 'books', 'null') #> '{figures,counted}') AS c (drop numeric, counted_win numeric)
        WHERE part -> 'currency' = total -> 'currency' AND part ->> 'game' IN ('chemin_de_fer', 'baccarat_banque')
        HAVING sum(drop) <> 0 OR sum(counted_win) <> 0
    ) AS banked ON true
) WHERE text ~ '"game":"(chemin_de_fer|baccarat_banque)"';
ALTER TABLE revisions ENABLE ALWAYS TRIGGER append_only;

-- Who is who. Entries keep the id that they were given, and whatever gathers a patron's entries looks here.

-- The ids that format 1 stored with invisible characters. The upgrade fills this in, by the service's own rule.
CREATE TABLE spellings (
    stored   text COLLATE "C" PRIMARY KEY,
    plain    text COLLATE "C" NOT NULL,
    noted_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX spellings_by_plain ON spellings (plain);
CALL make_append_only('spellings');

CREATE TABLE aliases (
    id       integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    patron   text COLLATE "C" NOT NULL,
    alias    text COLLATE "C" NOT NULL CHECK (alias <> patron),
    reason   text NOT NULL,
    added_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    added_by text NOT NULL
);
CREATE INDEX aliases_by_patron ON aliases (patron);
CREATE INDEX aliases_by_alias ON aliases (alias);
CALL make_append_only('aliases');

CREATE TABLE undone_aliases (
    id          integer PRIMARY KEY REFERENCES aliases,
    undo_reason text NOT NULL,
    undone_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
    undone_by   text NOT NULL
);
CALL make_append_only('undone_aliases');

-- Every version of the settings that shape a property's reports. `settings` also says who changed them, and when.
CREATE TABLE property_settings (
    property text COLLATE "C" NOT NULL REFERENCES properties,
    version  integer NOT NULL CHECK (version > 0),
    settings jsonb NOT NULL,
    PRIMARY KEY (property, version)
);
INSERT INTO property_settings
SELECT id, 1, jsonb_build_object(
    'version', 1, 'changed_by', 'upgrade',
    'changed_at', to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'),
    'name', name, 'cash_threshold', cash_threshold, 'account_codes', account_codes)
FROM properties;
CALL make_append_only('property_settings');
ALTER TABLE properties DROP name, DROP cash_threshold, DROP account_codes;

-- Both are null in a lock of format 1, which takes version 1: the settings as they stand now.
ALTER TABLE locks ADD format integer, ADD settings_version integer;

-- Finance's dated settings: taxes, other revenue and comparatives. `setting` also says who set it, and when.
CREATE TABLE finance_settings (
    property text COLLATE "C" NOT NULL REFERENCES properties,
    number   integer NOT NULL GENERATED ALWAYS AS ((setting ->> 'number')::integer) STORED CHECK (number > 0),
    setting  jsonb NOT NULL,
    PRIMARY KEY (property, number)
);
CALL make_append_only('finance_settings');

-- What a lock seals of those settings, and of the revenue and tax that came of them. Null in a lock of format 1.
ALTER TABLE locks ADD finance jsonb;

-- Groups of properties. A rate is kept like one of finance's settings, and a lock's `text` is what was signed.
CREATE TABLE groups (
    id         text COLLATE "C" PRIMARY KEY,
    definition jsonb NOT NULL
);
CALL make_append_only('groups');

CREATE TABLE group_rates (
    group_id text COLLATE "C" NOT NULL REFERENCES groups,
    number   integer NOT NULL GENERATED ALWAYS AS ((setting ->> 'number')::integer) STORED CHECK (number > 0),
    setting  jsonb NOT NULL,
    PRIMARY KEY (group_id, number)
);
CALL make_append_only('group_rates');

CREATE TABLE group_locks (
    group_id  text COLLATE "C" NOT NULL REFERENCES groups,
    number    integer NOT NULL CHECK (number > 0),
    text      text NOT NULL,
    signature text NOT NULL,
    PRIMARY KEY (group_id, number)
);
CALL make_append_only('group_locks');

-- A search for one shoe number at every table.
CREATE INDEX entries_by_shoe_in_order ON entries (shoe, gaming_day, at, table_id, seq) WHERE shoe IS NOT NULL;

-- A report names a shift after the opener that stood at the time.
CREATE INDEX entries_openers ON entries (table_id, shift, seq) WHERE kind = 'opener';

-- The revisions that were sealed with wrong figures for the table, and that a sound one has superseded.
ALTER TABLE verifications ADD superseded jsonb NOT NULL DEFAULT '[]';

-- An exception's sum at issue may depend on the closer before it, or on its patron's markers until then.
CREATE INDEX closers_by_time ON entries (table_id, at) WHERE kind = 'closer';
CREATE INDEX postings_on_markers ON postings (patron, table_id, seq) WHERE account = 'markers';

-- A cage is a row of `tables`. Its `accrued` is kept by trip, and its markers are aged from `issued_on`.
ALTER TABLE postings ADD trip text COLLATE "C", ADD issued_on date;
CREATE INDEX entries_sent_to_cage ON entries (table_id, seq) WHERE action = 'marker_transfer';

-- The feed. An event of an entry names it by `table_id` and `seq`, and any other has its own `data`.
CREATE TABLE events (
    id       bigint PRIMARY KEY,
    at       timestamptz NOT NULL,
    seq      bigint,
    type     text COLLATE "C" NOT NULL,
    property text COLLATE "C" NOT NULL,
    table_id text COLLATE "C",
    data     jsonb
);
CREATE INDEX events_by_property ON events (property, id);
CREATE INDEX events_by_book ON events (table_id, type, id);
CREATE INDEX events_by_type ON events (type, id) WHERE type <> 'entry.recorded';
CALL make_append_only('events');

-- How far the feed has come in each book's `journal`, and in each property's `seals`.
CREATE TABLE feed_positions (
    source  text COLLATE "C" NOT NULL CHECK (source IN ('journal', 'seals')),
    name    text COLLATE "C" NOT NULL,
    through bigint NOT NULL,
    PRIMARY KEY (source, name)
) WITH (fillfactor = 50);

-- Events that wait for their number.
CREATE TABLE announcements (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at       timestamptz NOT NULL DEFAULT clock_timestamp(),
    type     text COLLATE "C" NOT NULL,
    property text COLLATE "C" NOT NULL,
    table_id text COLLATE "C",
    data     jsonb NOT NULL
);

-- Each event up to `through` that a webhook wants has had its row in `deliveries`.
CREATE TABLE webhooks (
    id             integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    url            text NOT NULL,
    types          text[] NOT NULL,
    property       text COLLATE "C" REFERENCES properties,
    created_at     timestamptz NOT NULL DEFAULT clock_timestamp(),
    created_by     text NOT NULL,
    removed_at     timestamptz,
    removed_by     text,
    secret         text NOT NULL,
    old_secret     text,
    old_secret_end timestamptz,
    through        bigint NOT NULL,
    failures       integer NOT NULL DEFAULT 0,
    retry_at       timestamptz
) WITH (fillfactor = 50);

CREATE TABLE deliveries (
    webhook      integer NOT NULL REFERENCES webhooks,
    event        bigint NOT NULL,
    due          boolean NOT NULL DEFAULT true,
    attempts     integer NOT NULL DEFAULT 0,
    attempted_at timestamptz,
    answer       smallint,
    error        text,
    PRIMARY KEY (webhook, event)
);
CREATE INDEX deliveries_due ON deliveries (webhook, event) WHERE due;
CREATE INDEX deliveries_by_age ON deliveries (attempted_at) WHERE NOT due;

-- Alerts. They are no part of the books, and nothing is derived from them.
CREATE TABLE alert_thresholds (
    property   text COLLATE "C" NOT NULL REFERENCES properties,
    version    integer NOT NULL CHECK (version > 0),
    thresholds jsonb NOT NULL,
    PRIMARY KEY (property, version)
);
CALL make_append_only('alert_thresholds');

-- `kind`, `patron` and `occasion` say what an alert is about. No second is raised about that until it is cleared.
CREATE TABLE alerts (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property   text COLLATE "C" NOT NULL REFERENCES properties,
    raised_at  timestamptz NOT NULL DEFAULT clock_timestamp(),
    cleared_at timestamptz,
    gaming_day date NOT NULL,
    kind       text COLLATE "C" NOT NULL,
    patron     text COLLATE "C",
    occasion   text COLLATE "C" NOT NULL,
    tables     text[] NOT NULL,
    finding    jsonb NOT NULL
);
CREATE INDEX alerts_not_cleared ON alerts (property, gaming_day) WHERE cleared_at IS NULL;

CREATE TABLE acknowledgements (
    id              integer PRIMARY KEY REFERENCES alerts,
    acknowledged_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    acknowledged_by text NOT NULL,
    note            text
);
CALL make_append_only('acknowledgements');

-- How far the workers have looked at each property, and each patron's day so far. Emptying both loses nothing.
CREATE TABLE alert_watches (
    property text COLLATE "C" PRIMARY KEY REFERENCES properties,
    looks    bigint NOT NULL,
    watch    jsonb NOT NULL
) WITH (fillfactor = 20);

CREATE TABLE patron_days (
    property   text COLLATE "C" NOT NULL,
    gaming_day date NOT NULL,
    patron     text COLLATE "C" NOT NULL,
    currency   text COLLATE "C" NOT NULL,
    tally      jsonb NOT NULL,
    PRIMARY KEY (property, gaming_day, patron, currency)
) WITH (fillfactor = 50);

CREATE INDEX entries_mispaid ON entries (dealer, gaming_day) WHERE 'mispay' = ANY(flags);

-- Access. A null `tables` or `properties` is no limit.
ALTER TABLE keys ADD properties text[], ADD expires_at timestamptz;

-- `folded_name` is the name without case or width, so that no two people look alike.
CREATE TABLE people (
    name          text COLLATE "C" PRIMARY KEY,
    folded_name   text COLLATE "C" NOT NULL UNIQUE,
    password_hash text NOT NULL,
    roles         text[] NOT NULL CHECK (cardinality(roles) > 0),
    tables        text[],
    properties    text[],
    disabled      boolean NOT NULL DEFAULT false,
    created_at    timestamptz NOT NULL DEFAULT clock_timestamp(),
    created_by    text NOT NULL
);

-- What has happened to each person, with the rights that they had just after it.
CREATE TABLE people_log (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at         timestamptz NOT NULL DEFAULT clock_timestamp(),
    action     text NOT NULL,
    actor      text NOT NULL,
    name       text COLLATE "C" NOT NULL REFERENCES people,
    roles      text[] NOT NULL,
    tables     text[],
    properties text[]
);
CALL make_append_only('people_log');

-- `id` is the sign-in's line in the log. Each use moves `ends_at` on, up to `expires_at`.
-- `ending` and `ended_by` are null unless someone ended it before its time.
CREATE TABLE sessions (
    id         bigint PRIMARY KEY REFERENCES people_log,
    digest     bytea NOT NULL UNIQUE,
    name       text COLLATE "C" NOT NULL REFERENCES people,
    ends_at    timestamptz NOT NULL,
    expires_at timestamptz NOT NULL,
    ending     text,
    ended_by   text
);
CREATE INDEX sessions_by_name ON sessions (name);

-- Recent tries at a name's password. Only the name's hash is kept, since people type passwords where names go.
CREATE TABLE password_attempts (
    name_digest bytea PRIMARY KEY,
    attempts    integer NOT NULL,
    ends_at     timestamptz NOT NULL
);

-- The one link with which the first administrator can be made.
CREATE TABLE welcome_link (
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    digest     bytea NOT NULL,
    expires_at timestamptz NOT NULL
);
