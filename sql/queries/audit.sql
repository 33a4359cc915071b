-- name: share_snapshot
-- A name by which other connections join this snapshot. It stays open, and idle, while they work.
SELECT pg_export_snapshot(), set_config('idle_in_transaction_session_timeout', '0', true);

-- name: journal_lengths
-- Each table with the number of its last entry, and a row with no table for a property that has none.
SELECT p.id AS property, t.id, coalesce((SELECT max(seq) FROM journal WHERE table_id = t.id), 0) AS length
FROM properties p LEFT JOIN tables t ON t.property = p.id
WHERE (%(property)s::text IS NULL OR p.id = %(property)s) AND (%(table)s::text IS NULL OR t.id = %(table)s)
ORDER BY p.id, t.id;

-- name: journal_length
-- The number of a table's last entry.
SELECT coalesce(max(seq), 0) FROM journal WHERE table_id = %(table)s;

-- name: journal_rows
-- A run of a table's journal. The upper bound keeps a planner without statistics from sorting all the rest.
WITH next AS (SELECT min(seq) AS seq FROM journal WHERE table_id = %(table)s AND seq > %(after)s)
SELECT table_id, seq, voids, part, key, encode(hash, 'hex') AS hash, text FROM journal
WHERE table_id = %(table)s AND seq > %(after)s AND seq <= least(%(through)s, (SELECT seq - 1 + %(limit)s FROM next))
ORDER BY seq;

-- name: journal_entries
-- Some entries of a table, each with the hash of its text as it is now.
SELECT seq, text, encode(sha256(convert_to(text, 'UTF8')), 'hex') AS hash FROM journal
WHERE table_id = %(table)s AND seq = ANY(%(seqs)s::bigint[]) ORDER BY seq;

-- name: reaching_back
-- The texts in a run of the journal that may take an earlier entry to decide.
SELECT text FROM journal
WHERE table_id = %(table)s AND seq > %(after)s AND seq <= %(through)s AND text LIKE ANY(%(patterns)s);

-- name: stored_registers
-- A book's records.
SELECT kind, name, state FROM registers WHERE table_id = %(table)s;

-- name: reached_beyond
-- The entry past the journal's end at which both the table's head and its rows stand.
SELECT e.seq FROM entries e JOIN tables t ON t.id = e.table_id AND t.head -> 'seq' = to_jsonb(e.seq)
WHERE e.table_id = %(table)s AND e.seq > %(seq)s;

-- name: rows_of_entries
-- A projection's rows for a run of entries.
SELECT * FROM {relation} WHERE table_id = %(table)s AND seq BETWEEN %(first)s AND %(last)s
ORDER BY seq LIMIT %(limit)s;

-- name: lines_of_entries
-- The same, of a projection that has several rows for an entry.
SELECT * FROM {relation} WHERE table_id = %(table)s AND seq BETWEEN %(first)s AND %(last)s
ORDER BY seq, line LIMIT %(limit)s;

-- name: stored_tables
-- A table's own row.
SELECT * FROM tables WHERE id = %(table)s;

-- name: stored_properties
-- The calendar of a table's property.
SELECT timezone, day_starts_at, fiscal_year_starts FROM properties
WHERE id = (SELECT property FROM tables WHERE id = %(table)s);

-- name: stored_tabs
-- A table's open tabs.
SELECT patron, seat, balance FROM tabs WHERE table_id = %(table)s;

-- name: stored_balances
-- A table's postings as they are summed by account and day.
SELECT account, booked_day, debit, credit FROM balances WHERE table_id = %(table)s;

-- name: stored_timelines
-- A run of a table's rules, shoes or shifts.
SELECT kind, number, starts_at, state FROM timelines
WHERE table_id = %(table)s AND kind = %(kind)s AND number BETWEEN %(lowest)s AND %(highest)s;

-- name: stray_tables
-- The ids in a projection that are no table's. It skips from one id to the next, and so reads few rows.
WITH RECURSIVE ids (table_id) AS (
    SELECT min(table_id) FROM {relation}
    UNION ALL
    SELECT (SELECT min(table_id) FROM {relation} WHERE table_id > ids.table_id) FROM ids WHERE table_id IS NOT NULL
)
SELECT table_id FROM ids WHERE table_id IS NOT NULL AND NOT EXISTS (SELECT FROM tables WHERE id = ids.table_id);

-- name: sealed_reports
-- A page of a property's seals, each with the revision or the lock that it is on.
SELECT s.*, r.text AS revision_text, r.built_at, r.totals, {{sealed_columns l}}
FROM (SELECT * FROM seals WHERE property = %(property)s AND number > %(after)s ORDER BY number LIMIT %(limit)s) AS s
    LEFT JOIN revisions r USING (property, day, revision)
    LEFT JOIN locks l USING (property, period)
ORDER BY s.number;

-- name: unsealed_reports
-- A property's revisions and locks that have no seal.
SELECT day, revision, NULL AS period FROM revisions r WHERE property = %(property)s
    AND NOT EXISTS (SELECT FROM seals s WHERE (s.property, s.day, s.revision) = (r.property, r.day, r.revision))
UNION ALL
SELECT NULL, NULL, period FROM locks l WHERE property = %(property)s
    AND NOT EXISTS (SELECT FROM seals s WHERE (s.property, s.period) = (l.property, l.period))
ORDER BY day, revision, period;

-- name: has_lock
-- Whether a property has the lock of a period.
SELECT EXISTS (SELECT FROM locks WHERE property = %(property)s AND period = %(period)s);

-- name: forget_table
-- Empty a projection of one table.
DELETE FROM {relation} WHERE table_id = %(table)s;

-- name: forget_stray_tables
-- Empty a projection of the rows that belong to no table, and to no journal.
DELETE FROM {relation} AS p WHERE NOT EXISTS (SELECT FROM tables WHERE id = p.table_id)
    AND NOT EXISTS (SELECT FROM journal WHERE table_id = p.table_id);

-- name: restore_setup
-- Put back what a table's row repeats of its first entry.
UPDATE tables SET setup = %(setup)s, property = %(property)s WHERE id = %(table)s;

-- name: restore_calendar
-- Put back what a property's row repeats of its tables' first entries.
UPDATE properties SET timezone = %(timezone)s, day_starts_at = %(day_starts_at)s,
    fiscal_year_starts = %(fiscal_year_starts)s
WHERE id = %(property)s AND (timezone, day_starts_at, fiscal_year_starts)
    <> (%(timezone)s, %(day_starts_at)s, %(fiscal_year_starts)s);

-- name: unmark_days
-- Take back a table's marks on some days.
DELETE FROM marked_days WHERE table_id = %(table)s AND day = ANY(%(days)s::date[]);

-- name: mark_days
-- Make some days due on a table's account.
INSERT INTO marked_days SELECT %(table)s, unnest(%(days)s::date[]), %(seq)s ON CONFLICT DO NOTHING;

-- name: open_revisions
-- Let this transaction, which is the owner's, repair a revision's row.
ALTER TABLE revisions DISABLE TRIGGER append_only;

-- name: restore_totals
-- Put back what a revision's row repeats of its text.
UPDATE revisions SET totals = %(totals)s, built_at = %(built_at)s
WHERE property = %(property)s AND day = %(day)s AND revision = %(revision)s;

-- name: close_revisions
-- Make revisions append-only again.
ALTER TABLE revisions ENABLE ALWAYS TRIGGER append_only;

-- name: tables_to_verify
-- A property's tables that have not been verified since a moment.
SELECT t.id FROM tables t LEFT JOIN verifications v ON v.table_id = t.id
WHERE t.property = %(property)s AND (v.verified_at IS NULL OR v.verified_at < %(since)s)
ORDER BY t.id;

-- name: property_of_table
-- Where a table stands.
SELECT property FROM tables WHERE id = %(table)s;

-- name: first_table
-- The table whose nightly verification also sees to what belongs to no one table.
SELECT min(id) FROM tables WHERE property = %(property)s;

-- name: try_verification_lock
-- Become the one verifier of a table until the transaction ends.
SELECT pg_try_advisory_xact_lock(hashtextextended('pitbook verification ' || %(table)s, 0));

-- name: checkpoint
-- Where a table's last sound verification ended.
SELECT checkpoint, last_seal FROM verifications WHERE table_id = %(table)s AND last_seal IS NOT NULL;

-- name: reach_of_new_entries
-- The first shoe and the first day that a table's entries after a given one have to do with.
SELECT min(shoe) AS shoe,
    least(min(booked_day), (SELECT min(booked_day) FROM counts WHERE table_id = %(table)s AND seq > %(after)s)) AS day
FROM entries WHERE table_id = %(table)s AND seq > %(after)s;

-- name: seals_before_day
-- How many of a property's seals come before the first on this day or a later one.
SELECT coalesce(min(number) FILTER (WHERE day >= %(day)s::date) - 1, max(number), 0) FROM seals
WHERE property = %(property)s;

-- name: store_verification
-- Note a table's verification. One with no checkpoint leaves the last in place. A run does not read old revisions
-- again, so those that it finds superseded are added to the ones found before.
INSERT INTO verifications AS v (table_id, verified_at, through, entries, faults, last_seal, checkpoint, superseded)
VALUES (%(table)s, clock_timestamp(), %(through)s, %(entries)s, %(faults)s, %(last_seal)s, %(checkpoint)s,
    %(superseded)s)
ON CONFLICT (table_id) DO UPDATE
SET verified_at = excluded.verified_at, through = excluded.through, entries = excluded.entries,
    faults = excluded.faults, last_seal = coalesce(excluded.last_seal, v.last_seal),
    checkpoint = coalesce(excluded.checkpoint, v.checkpoint),
    superseded = (
        SELECT coalesce(jsonb_agg(DISTINCT found), '[]')
        FROM jsonb_array_elements(v.superseded || excluded.superseded) AS found
    );

-- name: verifications
-- Each table with its latest verification, if it has had one.
SELECT t.id, t.property, v.verified_at, v.through, v.entries, v.faults, v.superseded,
    greatest((SELECT max(seq) FROM journal WHERE table_id = t.id) - coalesce(v.through, 0), 0) AS unverified
FROM tables t LEFT JOIN verifications v ON v.table_id = t.id
WHERE (%(property)s::text IS NULL OR t.property = %(property)s) AND (%(within)s::text[] IS NULL OR t.property = ANY(%(within)s))
ORDER BY t.id;

-- name: last_verification
-- The time of the latest verification, and how many faults stand. Every table of a property finds one in its seals.
SELECT max(verified_at) AS verified_at, count(DISTINCT fault) AS faults
FROM verifications LEFT JOIN jsonb_array_elements(faults) AS fault ON true;

-- name: furthest_behind
-- Each property's table that has waited longest: since its last verification, or else since its first entry.
SELECT DISTINCT ON (t.property) t.property, t.id, coalesce(
    v.verified_at, (SELECT recorded_at FROM entries WHERE table_id = t.id AND seq = 1), to_timestamp(0)
) AS since
FROM tables t LEFT JOIN verifications v ON v.table_id = t.id
ORDER BY t.property, since, t.id;

-- name: entries_of_period
-- The first entry of a table that is booked in a period, and the last that is booked by its end.
SELECT min(seq) FILTER (WHERE booked_day >= %(first)s) AS first, max(seq) AS last
FROM (
    SELECT seq, booked_day FROM entries WHERE table_id = %(table)s
    UNION ALL SELECT seq, booked_day FROM counts WHERE table_id = %(table)s
    UNION ALL SELECT seq, booked_day FROM postings WHERE table_id = %(table)s
) AS booked
WHERE booked_day <= %(last)s;

-- name: part_of_entry
-- Which of its request's entries this one is, counting from 0.
SELECT part FROM journal WHERE table_id = %(table)s AND seq = %(seq)s;

-- name: population
-- The entries that a sample is drawn from. One that is booked after its gaming day has a flag, so indexes find them all.
SELECT table_id, seq, recorded_at FROM (
    SELECT * FROM entries WHERE gaming_day BETWEEN %(first)s AND %(last)s
    UNION ALL
    SELECT * FROM entries WHERE gaming_day < %(first)s AND flags <> '{}'
) AS e
WHERE table_id = ANY(%(tables)s) AND booked_day BETWEEN %(first)s AND %(last)s AND recorded_at <= %(moment)s
    AND (%(kind)s::text IS NULL OR kind = %(kind)s);

-- name: property_calendar
-- A property's calendar alone, which can be read however damaged its locks and settings are.
SELECT timezone, day_starts_at, fiscal_year_starts FROM properties WHERE id = %(id)s;
