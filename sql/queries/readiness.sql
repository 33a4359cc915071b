-- name: outside_shifts
-- By table, the standing entries of some days that moved money and are in no shift. Such an entry has a flag, or was
-- moved out of a shift, or came before the table's first. Of the last sort only `limit` are read.
WITH before_first AS (
    SELECT e.* FROM unnest(%(tables)s::text[]) AS t (id), LATERAL (
        SELECT table_id, seq FROM entries
        WHERE table_id = t.id AND shift IS NULL AND gaming_day BETWEEN %(first)s AND least(%(last)s::date, (
            SELECT gaming_day FROM entries WHERE table_id = t.id AND kind = 'opener' ORDER BY shift, seq LIMIT 1))
        ORDER BY gaming_day, at, seq LIMIT %(limit)s
    ) AS e
), candidates AS (
    TABLE before_first
    UNION SELECT table_id, seq FROM entries
    WHERE flags <> '{}' AND 'no_shift' = ANY(flags) AND gaming_day <= %(last)s AND table_id = ANY(%(tables)s)
    UNION SELECT table_id, entry FROM moves WHERE shift IS NULL AND table_id = ANY(%(tables)s)
)
SELECT e.table_id, array_agg(seq ORDER BY seq) AS seqs, sum(moved.amount) AS amount,
    (SELECT count(*) FROM before_first b WHERE b.table_id = e.table_id) = %(limit)s AS capped
FROM candidates JOIN entries e USING (table_id, seq), LATERAL (
    SELECT max(abs(amount)) AS amount FROM postings p
    WHERE (p.table_id, p.seq) = (e.table_id, e.seq) AND account IN ('tray', 'drop_box', 'cagnotte_box')
) AS moved
WHERE e.booked_day BETWEEN %(first)s AND %(last)s AND moved.amount > 0 AND e.kind <> 'void'
    AND {{shift_of e}} IS NULL AND NOT EXISTS ({{void_of e}})
GROUP BY e.table_id ORDER BY e.table_id;

-- name: shifts_over_or_short
-- The shifts that put anything to over/short on some days.
SELECT table_id, shift, sum(over_short) AS over_short, sum(drop) AS drop FROM counts
WHERE table_id = ANY(%(tables)s) AND booked_day BETWEEN %(first)s AND %(last)s
GROUP BY table_id, shift HAVING sum(over_short) <> 0 ORDER BY table_id, shift;

-- name: last_settlements
-- Of each of a cage's trips, the settlement that stands, if that has a flag and is booked on some days.
SELECT (SELECT text FROM journal j WHERE (j.table_id, j.seq) = (e.table_id, e.seq))
FROM registers r JOIN entries e ON (e.table_id, e.seq) = (r.table_id, (r.state -> 'settlements' ->> -1)::bigint)
WHERE r.table_id = %(cage)s AND r.kind = 'trips' AND e.flags <> '{}' AND e.booked_day BETWEEN %(first)s AND %(last)s
ORDER BY r.name;
