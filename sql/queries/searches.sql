-- name: search_entries
-- A page of hands or of flagged entries, by time. Only the half that `descending` picks is planned.
WITH matches AS NOT MATERIALIZED (
    SELECT e.gaming_day, e.at, e.table_id, e.seq
    FROM entries e
    WHERE (%(table)s::text IS NULL OR e.table_id = %(table)s)
        AND (%(tables)s::text[] IS NULL OR e.table_id = ANY(%(tables)s))
        AND (%(kind)s::text IS NULL OR e.kind = %(kind)s)
        AND (NOT %(flagged)s OR e.flags <> '{}')
        AND (%(flag)s::text IS NULL OR %(flag)s = ANY(e.flags))
        AND (%(shoe)s::integer IS NULL OR e.shoe = %(shoe)s)
        AND (%(shift)s::integer IS NULL OR e.shift = %(shift)s)
        AND (%(dealer)s::text IS NULL OR e.dealer = %(dealer)s)
        AND (%(outcome)s::text IS NULL OR e.outcome = %(outcome)s)
        AND e.gaming_day BETWEEN %(first)s AND %(last)s
        AND (%(least)s::jsonb IS NULL OR e.amount >= (%(least)s::jsonb ->> e.table_id)::numeric)
        AND (%(patron)s::text IS NULL OR EXISTS (
            SELECT FROM wagers w
            WHERE (w.table_id, w.seq) = (e.table_id, e.seq) AND w.patron = %(patron)s
                AND (%(least)s::jsonb IS NULL OR w.amount >= (%(least)s::jsonb ->> w.table_id)::numeric)
        ))
), found AS (
    (SELECT * FROM matches
     WHERE NOT %(descending)s AND (%(day)s::date IS NULL
        OR (gaming_day, at, table_id, seq) > (%(day)s, %(at)s::timestamptz, %(of)s::text, %(seq)s::bigint))
     ORDER BY gaming_day, at, table_id, seq LIMIT %(limit)s)
    UNION ALL
    (SELECT * FROM matches
     WHERE %(descending)s AND (%(day)s::date IS NULL
        OR (gaming_day, at, table_id, seq) < (%(day)s, %(at)s::timestamptz, %(of)s::text, %(seq)s::bigint))
     ORDER BY gaming_day DESC, at DESC, table_id DESC, seq DESC LIMIT %(limit)s)
)
SELECT found.*,
    (SELECT text FROM journal j WHERE (j.table_id, j.seq) = (found.table_id, found.seq)) AS text,
    (SELECT seq FROM journal v WHERE (v.table_id, v.voids) = (found.table_id, found.seq)) AS voided_by
FROM found;

-- name: commission_ledger
-- A page of the lines of tabs, by table and entry.
SELECT p.table_id, p.seq, p.line, e.at, e.gaming_day, p.booked_day, e.kind, e.action, e.actor,
    p.patron, p.seat, p.amount, p.balance
FROM postings p JOIN entries e USING (table_id, seq)
WHERE p.account = 'tab' AND p.table_id = ANY(%(tables)s)
    AND (%(patron)s::text IS NULL OR p.patron = %(patron)s)
    AND (%(seat)s::integer IS NULL OR p.seat = %(seat)s)
    AND p.booked_day BETWEEN %(first)s AND %(last)s
    AND (p.table_id, p.seq, p.line) > (%(of)s, %(seq)s, %(line)s)
ORDER BY p.table_id, p.seq, p.line LIMIT %(limit)s;
