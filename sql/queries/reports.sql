-- name: shifts
-- Some tables' shifts, by table and number. A shift has no `cash` until its box is counted.
SELECT table_id, state FROM timelines
WHERE table_id = ANY(%(tables)s) AND kind = 'shift' AND (table_id, number) > (%(after_table)s, %(after_number)s)
    AND (%(uncounted)s::boolean IS NULL OR (state ->> 'cash' IS NULL) = %(uncounted)s)
    AND (%(waiting_on)s::text IS NULL OR state ->> 'cash' IS NULL
        AND (state ->> 'closer' IS NOT NULL OR (state ->> 'gaming_day') COLLATE "C" < %(waiting_on)s))
    AND (state ->> 'gaming_day') COLLATE "C" BETWEEN %(first)s AND %(last)s
ORDER BY table_id, number LIMIT %(limit)s;

-- name: shifts_asked
-- Some shifts `s`. The entries of each lie between two known ones, so no index on the shift is needed.
unnest(%(tables)s::text[], %(shifts)s::integer[], %(firsts)s::bigint[], %(lasts)s::bigint[], %(days)s::date[],
    %(ends)s::timestamptz[]) WITH ORDINALITY AS s (table_id, shift, first, last, last_day, ends_at, place);

-- name: of_shift_asked
-- Whether a row is of an entry of that shift.
$row.table_id = s.table_id AND $row.seq BETWEEN s.first AND s.last AND {{shift_of $row}} = s.shift;

-- name: shifts_play
-- Their figures of play, in order. The tabs are those at the last day's end, less what that day added after the shift.
SELECT play.*, tabs.by_days_end - CASE WHEN tabs.moved_that_day THEN (
    SELECT coalesce(sum((
        SELECT sum(amount) FILTER (WHERE account = 'tab' AND booked_day = s.last_day) FROM postings p
        WHERE (p.table_id, p.seq) = (e.table_id, e.seq))), 0)
    FROM entries e WHERE e.table_id = s.table_id AND e.gaming_day = s.last_day AND e.at >= s.ends_at
) ELSE 0 END AS outstanding
FROM {{shifts_asked}}, LATERAL (SELECT {{play_sums}} FROM figures f WHERE {{of_shift_asked f}}) AS play, LATERAL (
    SELECT coalesce(sum(debit - credit), 0) AS by_days_end, bool_or(booked_day = s.last_day) AS moved_that_day
    FROM balances WHERE table_id = s.table_id AND account = 'tab' AND booked_day <= s.last_day
) AS tabs
ORDER BY s.place;

-- name: shifts_wagers
-- Their stakes against the house, by rules, bet and stake.
SELECT s.table_id, s.shift, staked.* FROM {{shifts_asked}}, LATERAL (
    SELECT w.rules_version, w.bet, w.stake_type, sum(w.action) AS action
    FROM entries e, LATERAL ({{wagers_of e}}) AS w
    WHERE {{of_shift_asked e}} AND w.against_house
    GROUP BY w.rules_version, w.bet, w.stake_type
) AS staked;

-- name: shift_counts_standing
-- A shift's opener, closer and count, as far as they stand.
SELECT kind, seq FROM entries e
WHERE table_id = %(table)s AND seq BETWEEN %(first_seq)s AND %(last_seq)s AND shift = %(shift)s
    AND kind IN ('opener', 'closer', 'count') AND NOT EXISTS ({{void_of e}});

-- name: shift_names
-- What some shifts were called as of a given entry. A replaced opener is followed by its replacement, so the last stands.
SELECT asked.table_id, asked.number, opener.name
FROM unnest(%(tables)s::text[], %(numbers)s::integer[], %(seqs)s::bigint[]) AS asked (table_id, number, seq), LATERAL (
    SELECT j.text::json #>> '{body,name}' AS name FROM journal j
    WHERE j.table_id = asked.table_id AND j.seq = (
        SELECT max(e.seq) FROM entries e
        WHERE e.table_id = asked.table_id AND e.shift = asked.number AND e.kind = 'opener' AND e.seq <= asked.seq)
) AS opener;

-- name: revising_entries
-- Of the entries in a range of each table, those that bear on a day: by play, by a count, by an earlier tab or move,
-- or at a cage by any posting.
SELECT e.table_id, e.seq, e.kind, e.actor, e.at, e.recorded_at, e.booked_day, j.voids, count(*) OVER () AS total
FROM unnest(%(tables)s::text[], %(afters)s::bigint[], %(seqs)s::bigint[]) AS c (table_id, after, seq)
CROSS JOIN LATERAL (
    SELECT seq FROM figures
    WHERE table_id = c.table_id AND booked_day = %(day)s AND {{unindexed_seq}} > c.after AND {{unindexed_seq}} <= c.seq
    UNION
    SELECT seq FROM counts
    WHERE table_id = c.table_id AND booked_day = %(day)s AND {{unindexed_seq}} > c.after AND {{unindexed_seq}} <= c.seq
    UNION
    SELECT seq FROM reassignments JOIN entries USING (table_id, seq)
    WHERE table_id = c.table_id AND booked_day = %(day)s AND seq > c.after AND seq <= c.seq
    UNION
    SELECT seq FROM postings
    WHERE table_id = c.table_id AND seq > c.after AND seq <= c.seq
        AND (account = 'tab' AND booked_day <= %(day)s OR {{is_cage c}} AND booked_day = %(day)s)
    UNION
    SELECT change.seq FROM tables, jsonb_to_recordset(head -> 'changes') AS change (seq bigint, from_day date)
    WHERE id = c.table_id AND change.seq > c.after AND change.seq <= c.seq AND change.from_day <= %(day)s
) AS found
JOIN entries e ON e.table_id = c.table_id AND e.seq = found.seq
JOIN journal j ON j.table_id = c.table_id AND j.seq = found.seq
ORDER BY e.table_id, e.seq LIMIT %(limit)s;

-- name: cutoffs_as_of
-- Each table's last entry at a past moment. `recorded_at` never runs backwards, so it is found by bisection.
WITH RECURSIVE bisection (table_id, low, high) AS (
    SELECT table_id, 0::bigint, seq FROM unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS c (table_id, seq)
    UNION ALL
    SELECT b.table_id, CASE WHEN known THEN seq ELSE low END, CASE WHEN known THEN high ELSE seq - 1 END
    FROM bisection b, LATERAL (
        SELECT seq, recorded_at <= %(moment)s AS known FROM entries
        WHERE table_id = b.table_id AND seq = (low + high + 1) / 2 LIMIT 1
    ) AS middle
    WHERE low < high
)
SELECT b.table_id, j.seq, encode(j.hash, 'hex') AS hash
FROM bisection b JOIN journal j ON j.table_id = b.table_id AND j.seq = b.low
WHERE low = high;

-- name: totals_as_of
-- The number and totals of each day's latest revision at a past moment.
SELECT DISTINCT ON (day) day, revision, totals FROM revisions
WHERE property = %(property)s AND day BETWEEN %(first)s AND %(last)s AND built_at <= %(moment)s
ORDER BY day, revision DESC;

-- name: days_in_play
-- On how many of some days each table dealt a hand or opened a shift.
SELECT c.table_id, count(*) AS days
FROM unnest(%(tables)s::text[]) AS c (table_id), unnest(%(days)s::date[]) AS d (day), LATERAL (
    SELECT FROM figures WHERE table_id = c.table_id AND booked_day = d.day AND hands > 0 AND NOT prior_period
    UNION ALL
    SELECT FROM (
        SELECT DISTINCT ON (shift) line FROM counts WHERE table_id = c.table_id AND booked_day = d.day AND NOT prior_period
        ORDER BY shift, seq DESC
    ) AS last WHERE line = 0  -- Otherwise the shift has left the day.
    LIMIT 1
) AS played
GROUP BY c.table_id;

-- name: first_hands
-- The day of some tables' first hand, earliest first, as far as that is no later than a given day.
SELECT c.table_id, f.booked_day
FROM unnest(%(tables)s::text[]) AS c (table_id), LATERAL (
    SELECT booked_day FROM figures WHERE table_id = c.table_id AND booked_day <= %(last)s AND hands > 0
    ORDER BY booked_day LIMIT 1
) AS f
ORDER BY f.booked_day;

-- name: general_ledger
-- What each day added to each account, all books that have the same leader together.
SELECT b.booked_day, c.leader, b.account, sum(b.debit - b.credit) AS amount
FROM unnest(%(tables)s::text[], %(leaders)s::text[]) AS c (table_id, leader) JOIN balances b USING (table_id)
WHERE b.booked_day BETWEEN %(first)s AND %(last)s
GROUP BY b.booked_day, c.leader, b.account HAVING sum(b.debit - b.credit) <> 0;

-- name: cash_moved
-- The cash that the entries in `own` moved, and which way. A void has the `sign` -1.
SELECT e.*, action AS way, amount AS moved FROM own e WHERE action IN ('buy_in', 'marker_cash')
UNION ALL
SELECT e.*, CASE WHEN sign * p.amount > 0 THEN 'cage_in' ELSE 'cash_out' END, sign * abs(p.amount)
FROM own e JOIN postings p USING (table_id, seq)
WHERE table_id = ANY(%(cages)s) AND p.account = 'cash';

-- name: cash_in
-- The patrons who brought more cash in a gaming day than their currency's threshold, or took more away.
WITH books AS (
    SELECT * FROM unnest(%(tables)s::text[], %(currencies)s::text[], %(thresholds)s::numeric[])
        AS c (table_id, currency, threshold)
), earlier AS (
    SELECT DISTINCT gaming_day FROM entries  -- Whatever is booked on a later day than its own has a flag.
    WHERE flags <> '{}' AND gaming_day < %(first)s AND booked_day BETWEEN %(first)s AND %(last)s
        AND table_id = ANY(%(tables)s) AND (action IN ('buy_in', 'marker_cash') OR EXISTS (
            SELECT FROM postings p WHERE (p.table_id, p.seq, p.account) = (entries.table_id, entries.seq, 'cash')))
), own AS NOT MATERIALIZED (
    SELECT *, CASE kind WHEN 'void' THEN -1 ELSE 1 END AS sign FROM books JOIN entries USING (table_id)
    WHERE patron IS NOT NULL AND booked_day <= %(booked_by)s
        AND (gaming_day BETWEEN %(first)s AND %(last)s OR gaming_day = ANY(ARRAY(TABLE earlier)))
), cash AS ({{cash_moved}})
SELECT gaming_day, currency, patron, sum(buy_ins) AS buy_ins, sum(cage_in) AS cage_in, sum(cash_in) AS cash_in,
    sum(cash_out) AS cash_out, count(*) FILTER (WHERE cash_in <> cage_in) AS tables, sum(transactions) AS transactions,
    sum(booked_later) AS booked_later
FROM (
    SELECT gaming_day, currency, threshold, gathered.patron, sum(sign) AS transactions, max(booked_day) AS last_booked,
        coalesce(sum(moved) FILTER (WHERE way <> 'cash_out'), 0) AS cash_in,
        coalesce(sum(moved) FILTER (WHERE way = 'buy_in'), 0) AS buy_ins,
        coalesce(sum(moved) FILTER (WHERE way = 'cage_in'), 0) AS cage_in,
        coalesce(sum(moved) FILTER (WHERE way = 'cash_out'), 0) AS cash_out,
        coalesce(sum(moved) FILTER (WHERE way <> 'cash_out' AND booked_day <> gaming_day), 0) AS booked_later
    FROM cash, LATERAL ({{reported_id cash}}) AS gathered (patron)
    GROUP BY gaming_day, currency, threshold, gathered.patron, table_id
) AS by_book
GROUP BY gaming_day, currency, threshold, patron
HAVING greatest(sum(cash_in), sum(cash_out)) > threshold AND max(last_booked) >= %(first)s
ORDER BY gaming_day, currency, sum(cash_in) DESC, patron;
