-- name: on_recorded_days
-- A row is of one of the gaming days that had entries recorded in the time asked for.
(%(recorded_days)s::date[] IS NULL OR $row.gaming_day = ANY(%(recorded_days)s));

-- name: recorded_between
-- An entry `e` was recorded in the time asked for.
{{on_recorded_days e}}
    AND (%(recorded_from)s::timestamptz IS NULL OR e.recorded_at >= %(recorded_from)s)
    AND (%(recorded_to)s::timestamptz IS NULL OR e.recorded_at <= %(recorded_to)s);

-- name: gaming_days_of_entries
-- The gaming days that a run of each table's entries belong to. OFFSET keeps each run a range of the primary key.
SELECT DISTINCT gaming_day
FROM unnest(%(tables)s::text[], %(firsts)s::bigint[], %(lasts)s::bigint[]) AS c (table_id, first, last), LATERAL (
    SELECT gaming_day FROM entries WHERE table_id = c.table_id AND seq BETWEEN c.first AND c.last OFFSET 0
) AS e;

-- name: gaming_days_of_booked
-- The gaming days of what is booked on some days: those days themselves, and those of late entries, which have a flag.
SELECT gaming_day AS day FROM entries
WHERE flags <> '{}' AND gaming_day < %(first)s AND booked_day BETWEEN %(first)s AND %(last)s
UNION
SELECT generate_series(greatest(min(gaming_day), %(first)s)::timestamp, least(max(gaming_day), %(last)s), '1 day')::date
FROM entries HAVING min(gaming_day) IS NOT NULL;

-- name: figure_asked
-- What a row of `figures` adds to the figure asked for.
CASE %(figure)s::text WHEN 'hands' THEN hands WHEN 'ties' THEN ties WHEN 'wagers' THEN wagers WHEN 'voids' THEN voids
    WHEN 'handle' THEN handle WHEN 'gross_win' THEN gross_win WHEN 'commission_charged' THEN commission_charged
    WHEN 'commission_collected' THEN commission_collected WHEN 'commission_forgiven' THEN commission_forgiven
    WHEN 'win' THEN gross_win + commission_charged - commission_forgiven
    WHEN 'cagnotte' THEN cagnotte WHEN 'mispaid' THEN mispaid END;

-- name: entry_filters
-- The part of a search that is decided by an entry `e` alone.
(%(table)s::text IS NULL OR e.table_id = %(table)s)
    AND (%(tables)s::text[] IS NULL OR e.table_id = ANY(%(tables)s))
    AND (%(kind)s::text IS NULL OR e.kind = %(kind)s)
    AND (NOT %(flagged)s OR e.flags <> '{}')
    AND (%(flag)s::text IS NULL OR %(flag)s = ANY(e.flags))
    AND (%(shoe)s::integer IS NULL OR e.shoe = %(shoe)s)
    AND (%(shift)s::integer IS NULL OR {{in_shift e}})
    AND (%(round)s::text IS NULL OR (e.table_id, e.seq) IN (SELECT table_id, seq FROM rounds WHERE round = %(round)s))
    AND (%(dealers)s::text[] IS NULL OR e.dealer = ANY(%(dealers)s))
    AND (%(has_dealer)s::boolean IS NULL OR %(has_dealer)s = (e.dealer IS NOT NULL))
    AND (%(actors)s::text[] IS NULL OR e.actor = ANY(%(actors)s))
    AND (%(outcome)s::text IS NULL OR e.outcome = %(outcome)s)
    AND (%(least)s::jsonb IS NULL OR e.amount >= (%(least)s::jsonb ->> e.table_id)::numeric)
    AND {{recorded_between}}
    AND (%(account)s::text IS NOT NULL OR e.booked_day BETWEEN %(booked_from)s AND %(booked_to)s)
    AND (%(figure)s::text IS NULL
        OR (SELECT {{figure_asked}} <> 0 FROM figures f WHERE (f.table_id, f.seq) = (e.table_id, e.seq)))
    AND (%(voided)s::boolean IS NULL
        OR %(voided)s = EXISTS ({{void_of e}}));

-- name: page_of_matches
-- One page of `matches`, by time. Only the half that `descending` picks is planned.
-- The shorter comparison is the one that every index can start from.
SELECT found.*,
    (SELECT text FROM journal j WHERE (j.table_id, j.seq) = (found.table_id, found.seq)) AS text,
    {{corrections_of found}}
FROM (
    (SELECT DISTINCT * FROM matches
     WHERE NOT %(descending)s AND gaming_day BETWEEN %(first)s AND %(last)s AND (%(day)s::date IS NULL OR (
        (gaming_day, at) >= (%(day)s, %(at)s::timestamptz)
        AND (gaming_day, at, table_id, seq) > (%(day)s, %(at)s, %(of)s::text, %(seq)s::bigint)))
     ORDER BY gaming_day, at, table_id, seq LIMIT %(limit)s)
    UNION ALL
    (SELECT DISTINCT * FROM matches
     WHERE %(descending)s AND gaming_day BETWEEN %(first)s AND %(last)s AND (%(day)s::date IS NULL OR (
        (gaming_day, at) <= (%(day)s, %(at)s)
        AND (gaming_day, at, table_id, seq) < (%(day)s, %(at)s, %(of)s, %(seq)s)))
     ORDER BY gaming_day DESC, at DESC, table_id DESC, seq DESC LIMIT %(limit)s)
) AS found;

-- name: has_stake_type
-- An entry `e` has a wager of the type asked for.
(%(stake_type)s::text IS NULL
    OR (SELECT true FROM wagers w WHERE (w.table_id, w.seq) = (e.table_id, e.seq) AND {{stake_filters}} LIMIT 1));

-- name: search_entries
-- A page of entries, found by walking them in order.
WITH matches AS NOT MATERIALIZED (
    SELECT gaming_day, at, table_id, seq FROM entries e WHERE {{entry_filters}} AND {{has_stake_type}}
)
{{page_of_matches}};

-- name: search_round
-- The same, found by a round's id.
WITH matches AS MATERIALIZED (
    SELECT gaming_day, at, table_id, seq FROM rounds r JOIN entries e USING (table_id, seq)
    WHERE r.round = %(round)s AND {{entry_filters}} AND {{has_stake_type}}
)
{{page_of_matches}};

-- name: search_stakes
-- A page of the hands with one type of stake other than cash, found by walking those stakes.
WITH matches AS NOT MATERIALIZED (
    SELECT gaming_day, at, table_id, seq FROM wagers w WHERE stake_type = %(stake_type)s AND {{wager_filters}}
)
{{page_of_matches}};

-- name: wager_filters
-- The part of a search that is decided by a wager `w` and its entry. The entry is asked in a subquery, because the
-- planner takes a join to match next to nothing, and then sorts all the wagers that it might have walked.
(%(table)s::text IS NULL OR table_id = %(table)s) AND {{stake_filters}} AND {{on_recorded_days w}}
    AND (SELECT {{entry_filters}} FROM entries e WHERE (e.table_id, e.seq) = (w.table_id, w.seq));

-- name: stake_filters
-- What one and the same wager `w` must meet.
(%(least)s::jsonb IS NULL OR w.amount >= (%(least)s::jsonb ->> w.table_id)::numeric)
    AND (%(stake_type)s::text IS NULL OR coalesce(w.stake_type, 'cash') = %(stake_type)s);

-- name: search_patron
-- A page of one patron's hands, found by walking that patron's wagers, and a page of those that were given to them.
(WITH matches AS NOT MATERIALIZED (
    SELECT gaming_day, at, table_id, seq FROM wagers w
    WHERE {{of_patron w}} AND {{wager_filters}}
        AND (SELECT NOT EXISTS (
            SELECT FROM reassignments r WHERE (r.table_id, r.hand, r.wager) = (w.table_id, w.seq, w.line)))
)
{{page_of_matches}})
UNION
(WITH matches AS MATERIALIZED (
    SELECT gaming_day, at, table_id, seq FROM wagers w
    WHERE (table_id, seq, line) IN (
        SELECT table_id, hand, wager FROM ({{last_reassignments}}) AS given WHERE {{of_patron given}}
    ) AND {{wager_filters}}
)
{{page_of_matches}});

-- name: search_patron_entries
-- The same, and a page of the entries that name the patron.
{{search_patron}}
UNION
(WITH matches AS NOT MATERIALIZED (
    SELECT gaming_day, at, table_id, seq FROM entries e WHERE {{of_patron e}} AND {{entry_filters}}
)
{{page_of_matches}});

-- name: added_by_each
-- What each of some entries adds to a figure, in their order.
SELECT table_id, {{figure_asked}} AS adds
FROM unnest(%(books)s::text[], %(seqs)s::bigint[]) WITH ORDINALITY AS found (table_id, seq, place)
    JOIN figures USING (table_id, seq)
ORDER BY place;

-- name: added_by_all
-- What all the entries of a search add to a figure, by table.
SELECT table_id, count(*) AS entries, sum({{figure_asked}}) AS adds
FROM entries e JOIN figures USING (table_id, seq)
WHERE {{entry_filters}} AND e.gaming_day BETWEEN %(first)s AND %(last)s
    AND figures.booked_day BETWEEN %(booked_from)s AND %(booked_to)s
GROUP BY table_id;

-- name: posting_filters
-- The part of a search that is decided by a posting `p`. It has a booked day of its own, which may not be its entry's.
p.account = %(account)s AND p.table_id = ANY(%(tables)s) AND p.booked_day BETWEEN %(booked_from)s AND %(booked_to)s
    AND (%(holders)s::text[] IS NULL OR p.patron = ANY(%(holders)s))
    AND (%(seat)s::integer IS NULL OR p.seat = %(seat)s);

-- name: search_postings
-- A page of the entries that post to an account.
WITH matches AS NOT MATERIALIZED (
    SELECT gaming_day, at, table_id, seq FROM entries e
    WHERE {{entry_filters}}
        AND EXISTS (SELECT FROM postings p WHERE (p.table_id, p.seq) = (e.table_id, e.seq) AND {{posting_filters}})
)
{{page_of_matches}};

-- name: posted_by_each
-- What each of some entries posts to an account, in their order.
SELECT table_id, sum(amount) AS adds
FROM unnest(%(books)s::text[], %(seqs)s::bigint[]) WITH ORDINALITY AS found (table_id, seq, place)
    JOIN postings p USING (table_id, seq)
WHERE {{posting_filters}}
GROUP BY place, table_id ORDER BY place;

-- name: posted_by_all
-- What all the entries of a search post to an account, by table.
SELECT table_id, count(DISTINCT seq) AS entries, sum(p.amount) AS adds
FROM entries e JOIN postings p USING (table_id, seq)
WHERE {{entry_filters}} AND e.gaming_day BETWEEN %(first)s AND %(last)s AND {{posting_filters}}
GROUP BY table_id;

-- name: commission_ledger
-- A page of the lines of tabs, by table and entry.
SELECT p.table_id, p.seq, p.line, e.at, e.gaming_day, p.booked_day, e.kind, e.action, e.actor,
    p.patron, p.seat, p.amount, p.balance
FROM postings p JOIN entries e USING (table_id, seq)
WHERE p.account = 'tab' AND p.table_id = ANY(%(tables)s)
    AND (%(patrons)s::text[] IS NULL OR {{of_patron p}})
    AND (%(seat)s::integer IS NULL OR p.seat = %(seat)s)
    AND p.booked_day BETWEEN %(first)s AND %(last)s
    AND (p.table_id, p.seq, p.line) > (%(of)s, %(seq)s, %(line)s)
    AND (e.table_id, e.seq) >= (%(of)s, %(seq)s)
    AND (%(through)s::bigint IS NULL OR (p.seq BETWEEN %(seq)s AND %(through)s AND e.seq BETWEEN %(seq)s AND %(through)s))
ORDER BY p.table_id, p.seq, p.line LIMIT %(limit)s;

-- name: patron_lines
-- All that concerns one patron: wagers, and what was done to their tab or moved for them. A void's are negated.
SELECT * FROM (
    SELECT gaming_day, at, table_id, seq, line, booked_day,
        CASE WHEN (SELECT true FROM reassignments r WHERE (r.table_id, r.seq) = (w.table_id, w.seq)) THEN 'reassigned'
            WHEN sign < 0 THEN 'void' END AS note,
        'wager' AS type, bet, action AS amount,
        commission, net, coalesce(stake_type, 'cash') AS stake_type, patron
    FROM wagers w WHERE {{of_patron w}}
    UNION ALL
    SELECT gaming_day, at, table_id, seq, -1::smallint, booked_day, CASE WHEN kind = 'void' THEN 'void' END,
        action, NULL, amount, NULL, NULL, NULL, patron
    FROM entries WHERE {{of_patron entries}}
) AS lines
WHERE table_id = ANY(%(tables)s) AND gaming_day BETWEEN %(first)s AND %(last)s AND {{on_recorded_days lines}}
    AND (coalesce(%(recorded_from)s::timestamptz, %(recorded_to)s::timestamptz) IS NULL
        OR (SELECT {{recorded_between}} FROM entries e WHERE (e.table_id, e.seq) = (lines.table_id, lines.seq)));

-- name: statement_lines
-- A page of a patron's statement, by time.
{{patron_lines}}
    AND (%(day)s::date IS NULL OR (gaming_day, at, table_id, seq, line + 1)
        > (%(day)s, %(at)s::timestamptz, %(of)s::text, %(seq)s::bigint, %(line)s::integer))
ORDER BY gaming_day, at, table_id, seq, line LIMIT %(limit)s;

-- name: statement_totals
-- A patron's statement, summed by table, type and stake.
SELECT table_id, type, stake_type, coalesce(sum(amount), 0) AS amount, coalesce(sum(commission), 0) AS commission,
    coalesce(sum(net), 0) AS net
FROM ({{patron_lines}}) AS lines
GROUP BY table_id, type, stake_type;

-- name: corrections
-- Voids, mispays and waivers, by table, dealer and actor. A mispay or waiver that was voided no longer counts.
WITH flagged AS (
    SELECT e.table_id, e.seq, e.dealer, e.actor, e.flags, f.mispaid, f.commission_forgiven,
        NOT EXISTS ({{void_of e}}) AS stands
    FROM entries e LEFT JOIN figures f USING (table_id, seq)
    WHERE e.flags <> '{}' AND e.flags && '{void,mispay,waiver}'
        AND e.table_id = ANY(%(tables)s) AND e.gaming_day BETWEEN %(first)s AND %(last)s AND {{recorded_between}}
)
SELECT f.table_id, f.dealer, f.actor, original.actor AS original_actor,
    count(*) FILTER (WHERE 'void' = ANY(f.flags)) AS voids,
    count(*) FILTER (WHERE stands AND 'mispay' = ANY(f.flags)) AS mispays,
    coalesce(sum(mispaid) FILTER (WHERE stands AND 'mispay' = ANY(f.flags)), 0) AS mispaid,
    count(*) FILTER (WHERE stands AND 'waiver' = ANY(f.flags)) AS waivers,
    coalesce(sum(commission_forgiven) FILTER (WHERE stands AND 'waiver' = ANY(f.flags)), 0) AS waived
FROM flagged f JOIN journal j USING (table_id, seq)
    LEFT JOIN entries original ON (original.table_id, original.seq) = (j.table_id, j.voids)
GROUP BY f.table_id, f.dealer, f.actor, original.actor;

-- name: closer_before
-- The last closer in time before an opener, of those that stood when that opener was recorded.
SELECT text FROM journal WHERE table_id = %(table)s AND seq = (
    SELECT seq FROM entries e
    WHERE table_id = %(table)s AND kind = 'closer' AND at <= %(at)s AND seq < %(seq)s
        AND coalesce(({{void_of e}}), %(seq)s) >= %(seq)s
    ORDER BY at DESC LIMIT 1
);

-- name: markers_after
-- What an entry left its patron owing on a table's markers.
SELECT sum(amount) FROM postings
WHERE account = 'markers' AND table_id = %(table)s AND patron = %(patron)s AND seq <= %(seq)s;

-- name: tabs_between_shuffles
-- What each tab gained before each of some shuffles, counted from 0. None was open at a shuffle that carried nothing.
SELECT width_bucket(seq, %(seqs)s::bigint[]) AS shuffle, patron, seat, sum(amount) AS amount
FROM postings
WHERE table_id = %(table)s AND account = 'tab' AND seq < %(last)s AND seq > coalesce((
    SELECT seq FROM entries
    WHERE table_id = %(table)s AND seq < %(first)s AND kind = 'shoe' AND 'commission_carried' <> ALL(flags)
    ORDER BY seq DESC LIMIT 1
), 0)
GROUP BY shuffle, patron, seat;
