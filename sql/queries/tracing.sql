-- name: shift_then
-- The shift that a row's entry was in when its table's journal ended at `c.seq`.
(coalesce((
    SELECT ARRAY[m.shift] FROM moves m WHERE (m.table_id, m.entry) = ($row.table_id, $row.seq) AND m.seq <= c.seq
    ORDER BY m.seq DESC LIMIT 1), ARRAY[$row.shift]))[1];

-- name: in_part
-- Whether a row is of the shift and the period that are asked for.
(%(shift)s::integer IS NULL OR $row.shift = %(shift)s) AND (NOT %(no_shift)s OR $row.shift IS NULL)
    AND (%(prior_period)s::boolean IS NULL OR $row.prior_period = %(prior_period)s);

-- name: day_play_by_shift
-- A day's figures of play by table and shift, up to a given entry of each.
SELECT c.table_id, sums.*
FROM unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS c (table_id, seq), LATERAL (
    SELECT prior_period, {{shift_then f}} AS shift, {{play_sums}}
    FROM figures f WHERE table_id = c.table_id AND booked_day = %(day)s AND {{unindexed_seq}} <= c.seq
    GROUP BY 1, 2
) AS sums;

-- name: figure_shares
-- What each entry of a day, or each table, adds to a weighted sum of the recorded figures.
SELECT c.table_id COLLATE "C", CASE WHEN %(by_entry)s THEN own.seq END AS seq, sum(share)
FROM unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS c (table_id, seq), LATERAL (
    SELECT seq, {{shift_then f}} AS shift, prior_period, {{play_weighted}} AS share FROM figures f
    WHERE %(in_play)s AND table_id = c.table_id AND booked_day = %(day)s AND {{unindexed_seq}} <= c.seq
    UNION ALL
    SELECT seq, shift, prior_period, {{counted_weighted}} FROM counts
    WHERE %(in_counts)s AND table_id = c.table_id AND booked_day = %(day)s AND {{unindexed_seq}} <= c.seq
) AS own
WHERE {{in_part own}}
GROUP BY 1, 2 HAVING sum(share) <> 0 ORDER BY 1, 2;

-- name: wagers_in_part
-- A day's wagers against the house that are asked for, as `own`.
unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS c (table_id, seq), LATERAL (
    SELECT w.*, booked_day <> gaming_day AS prior_period,
        (SELECT {{shift_then e}} FROM entries e WHERE (e.table_id, e.seq) = (w.table_id, w.seq)) AS shift
    FROM wagers w WHERE table_id = c.table_id AND booked_day = %(day)s AND {{unindexed_seq}} <= c.seq AND against_house
        AND (%(bet)s::text IS NULL OR bet = %(bet)s) AND (%(patron)s::text IS NULL OR patron = %(patron)s)
) AS own
WHERE {{in_part own}};

-- name: wager_shares
-- What the wagers of each entry of a day, or of each table, add to their number, the handle or the win.
SELECT * FROM (
    SELECT own.table_id, CASE WHEN %(by_entry)s THEN own.seq END AS seq, CASE %(figure)s::text
        WHEN 'wagers' THEN sum(sign)
        WHEN 'handle' THEN sum(action) FILTER (WHERE stake_type IS NULL OR stake_type <> ALL(%(free)s::text[]))
        WHEN 'win' THEN -sum(net) END AS share
    FROM {{wagers_in_part}} GROUP BY 1, 2
) AS summed
WHERE share <> 0 ORDER BY table_id, seq;

-- name: stakes_by_entry
-- The stakes of each entry of a day, or of each table, by rules, bet and type.
SELECT own.table_id, CASE WHEN %(by_entry)s THEN own.seq END AS seq, rules_version, bet, stake_type, sum(action) AS action
FROM {{wagers_in_part}} GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2;

-- name: of_account
-- Whether a row is of the account and the days that are asked for.
account = %(account)s AND booked_day BETWEEN %(first)s AND %(last)s
    AND (%(days)s::date[] IS NULL OR booked_day = ANY(%(days)s::date[]));

-- name: account_by_book
-- A weighted sum of an account's debits and credits, for each book that has any, up to a given entry.
SELECT c.table_id, sum(%(debits)s * debit + %(credits)s * credit) AS amount
FROM unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS c (table_id, seq), LATERAL (
    SELECT debit, credit FROM balances WHERE %(patron)s::text IS NULL AND table_id = c.table_id AND {{of_account}}
    UNION ALL  -- Less whatever came after the given entry.
    SELECT -greatest(amount, 0), -greatest(-amount, 0) FROM postings
    WHERE %(patron)s::text IS NULL AND table_id = c.table_id AND seq > c.seq AND {{of_account}}
    UNION ALL  -- No daily balance is kept for a patron.
    SELECT greatest(amount, 0), greatest(-amount, 0) FROM postings
    WHERE patron = %(patron)s AND table_id = c.table_id AND seq <= c.seq AND {{of_account}}
) AS b
GROUP BY c.table_id;

-- name: posting_shares
-- What each entry of one book adds to that sum, from a given one on.
SELECT * FROM (
    SELECT booked_day, table_id, seq, sum(%(debits)s * greatest(amount, 0) + %(credits)s * greatest(-amount, 0)) AS share
    FROM postings
    WHERE table_id = %(table)s AND seq BETWEEN %(seq)s AND %(last_seq)s AND (seq > %(seq)s OR booked_day > %(day)s)
        AND {{of_account}} AND (%(patron)s::text IS NULL OR patron = %(patron)s)
    GROUP BY table_id, seq, booked_day
) AS summed
WHERE share <> 0 ORDER BY seq, booked_day LIMIT %(limit)s;

-- name: cash_shares
-- What each entry adds to the cash that one patron moved in some `ways` on a gaming day.
WITH own AS NOT MATERIALIZED (
    SELECT *, CASE kind WHEN 'void' THEN -1 ELSE 1 END AS sign
    FROM unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS c (table_id, last_seq) JOIN entries USING (table_id)
    WHERE gaming_day = %(day)s AND {{unindexed_seq}} <= last_seq AND patron IS NOT NULL
        AND booked_day <= %(booked_by)s AND (NOT %(only_late)s OR booked_day <> gaming_day)
), cash AS ({{cash_moved}})
SELECT booked_day, table_id COLLATE "C", seq, sum(moved)
FROM cash, LATERAL ({{reported_id cash}}) AS gathered (patron)
WHERE gathered.patron = %(patron)s AND way = ANY(%(ways)s)
GROUP BY 1, 2, 3 HAVING sum(moved) <> 0 ORDER BY 1, 2, 3;

-- name: texts_of_shares
-- The texts of some entries.
SELECT table_id, seq, text
FROM unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS c (table_id, seq) JOIN journal USING (table_id, seq);
