-- name: days_due
-- A property's ended days that have no report or a stale one, oldest first.
SELECT day FROM (
    SELECT day::date FROM generate_series(%(first)s::timestamp, %(last)s::timestamp, '1 day') AS day
    WHERE NOT EXISTS (SELECT FROM revisions r WHERE r.property = %(property)s AND r.day = day.day::date)
    UNION
    SELECT m.day FROM marked_days m JOIN tables t ON t.id = m.table_id
    WHERE t.property = %(property)s AND m.day <= %(last)s
) AS due
ORDER BY day LIMIT %(limit)s;

-- name: stale_days
-- The days of a period that an entry has affected since they were last built.
SELECT DISTINCT m.day FROM marked_days m JOIN tables t ON t.id = m.table_id
WHERE t.property = %(property)s AND m.day BETWEEN %(first)s AND %(last)s
ORDER BY m.day;

-- name: mark_day
-- Make a day due. A mark that is there already says more than this one, which any build will cover.
INSERT INTO marked_days
SELECT id, %(day)s, 0 FROM tables WHERE property = %(property)s ORDER BY id LIMIT 1
ON CONFLICT DO NOTHING;

-- name: try_day_lock
-- Become the one builder of a property's day until the transaction ends.
SELECT pg_try_advisory_xact_lock(hashtext(%(property)s), %(day)s::date - date '1970-01-01');

-- name: clear_marks
-- Forget the marks that a build has covered. A locked mark is being moved on by a writer, who never waits for long.
DELETE FROM marked_days WHERE (table_id, day) IN (
    SELECT m.table_id, m.day
    FROM marked_days m JOIN unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS covered (table_id, seq) USING (table_id)
    WHERE m.day = %(day)s AND m.seq <= covered.seq
    FOR UPDATE OF m SKIP LOCKED
);

-- name: day_play
-- A day's figures of play by table, up to a given entry of each.
SELECT c.table_id, f.*
FROM unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS c (table_id, seq), LATERAL (
    SELECT prior_period, {{play_sums}}
    FROM figures WHERE table_id = c.table_id AND booked_day = %(day)s AND {{unindexed_seq}} <= c.seq
    GROUP BY prior_period
) AS f;

-- name: day_counts
-- A day's counted figures by table and shift.
SELECT c.table_id, f.*
FROM unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS c (table_id, seq), LATERAL (
    SELECT prior_period, shift, {{counted_sums}}
    FROM counts WHERE table_id = c.table_id AND booked_day = %(day)s AND {{unindexed_seq}} <= c.seq
    GROUP BY prior_period, shift
) AS f;

-- name: day_wagers
-- A day's wagers against the house, by table: summed by rules, bet and stake, and again (with no bet) by patron.
SELECT c.table_id, w.*
FROM unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS c (table_id, seq), LATERAL (
    SELECT booked_day <> gaming_day AS prior_period, rules_version, bet, stake_type, patron,
        sum(sign) AS wagers, sum(action) AS action, sum(net) AS net
    FROM wagers WHERE table_id = c.table_id AND booked_day = %(day)s AND {{unindexed_seq}} <= c.seq AND against_house
    GROUP BY GROUPING SETS ((booked_day <> gaming_day, rules_version, bet, stake_type), (patron))
) AS w;

-- name: day_outstanding
-- Each table's tabs at a day's end: the running total, less what came after the given entry.
SELECT c.table_id,
    (SELECT coalesce(sum(debit - credit), 0) FROM balances
     WHERE table_id = c.table_id AND account = 'tab' AND booked_day <= %(day)s)
    - (SELECT coalesce(sum(amount) FILTER (WHERE account = 'tab' AND booked_day <= %(day)s), 0) FROM postings
       WHERE table_id = c.table_id AND seq > c.seq) AS outstanding
FROM unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS c (table_id, seq);

-- name: rules_versions
-- The rules that some tables' wagers were settled by.
SELECT table_id, number, state::text
FROM timelines JOIN unnest(%(tables)s::text[], %(versions)s::integer[]) AS asked (table_id, number)
    USING (table_id, number)
WHERE kind = 'rules';

-- name: store_revision
-- Add the next revision of a day's report.
INSERT INTO revisions VALUES (%(property)s, %(day)s, %(revision)s, %(built_at)s, %(totals)s, %(text)s);

-- name: revision
-- One revision of a day's report, or its latest.
SELECT text FROM revisions
WHERE property = %(property)s AND day = %(day)s AND (%(revision)s::integer IS NULL OR revision = %(revision)s)
ORDER BY revision DESC LIMIT 1;

-- name: latest_totals
-- The number and totals of the latest revision of each day in a period.
SELECT DISTINCT ON (day) day, revision, totals FROM revisions
WHERE property = %(property)s AND day BETWEEN %(first)s AND %(last)s
ORDER BY day, revision DESC;

-- name: closed_days
-- The days of a period that have a revision.
SELECT day FROM revisions WHERE property = %(property)s AND day BETWEEN %(first)s AND %(last)s AND revision = 1;

-- name: is_superseded
-- Whether a later revision of the day has been built.
SELECT EXISTS (SELECT FROM revisions WHERE property = %(property)s AND day = %(day)s AND revision > %(revision)s);
