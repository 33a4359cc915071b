-- name: tables_of_cage
-- The tables that the cage `cage` serves, each with the last of its entries to have arrived there.
SELECT t.id AS table_id, (c.setup ->> 'opens_at')::timestamptz AS opens_at, coalesce((
    SELECT (state ->> 'seq')::bigint FROM registers WHERE (table_id, kind, name) = (c.id, 'brought', t.id)), 0) AS brought
FROM tables c JOIN tables t ON t.property = c.property
WHERE c.id = %(cage)s AND t.setup -> 'currency' = c.setup -> 'currency' AND t.id <> c.id;

-- name: on_the_way
-- Their marker transfers, and voids of those, that have yet to arrive.
SELECT e.table_id, e.seq, e.patron, (SELECT text FROM journal j WHERE (j.table_id, j.seq) = (e.table_id, e.seq))
FROM ({{tables_of_cage}}) t, LATERAL (
    SELECT table_id, seq, patron FROM entries
    WHERE table_id = t.table_id AND action = 'marker_transfer' AND seq > t.brought AND at >= t.opens_at OFFSET 0
) AS e;

-- name: markers_on_the_way
-- The same, in each table's order.
SELECT table_id, text FROM ({{on_the_way}}) AS sent ORDER BY table_id, seq LIMIT %(limit)s;

-- name: markers_out
-- Some patrons' markers at the tables, and those on their way. It is one statement, so that none falls between the two.
WITH ids AS (
    SELECT id AS patron, id AS stored FROM unnest(%(patrons)s::text[]) AS id
    UNION ALL SELECT plain, stored FROM spellings WHERE plain = ANY(%(patrons)s)
)
SELECT ids.patron, r.state ->> 'balance' AS held, NULL AS text
FROM ids, LATERAL (SELECT table_id, state FROM registers WHERE (name, kind) = (ids.stored, 'markers') OFFSET 0) AS r
WHERE r.table_id IN (SELECT table_id FROM ({{tables_of_cage}}) t)
UNION ALL
SELECT ids.patron, NULL, sent.text FROM ({{on_the_way}}) AS sent JOIN ids ON ids.stored = sent.patron;

-- name: marker_issuers
-- Who has issued a patron a marker at those tables.
SELECT DISTINCT actor FROM entries e
WHERE patron = ANY(%(patrons)s) AND action = 'marker' AND kind = 'movement' AND NOT EXISTS ({{void_of e}})
    AND table_id IN (SELECT table_id FROM ({{tables_of_cage}}) t);

-- name: in_stay
-- Whether a row is of `patrons`, or of another spelling of them, in a stretch of time.
patron = ANY(%(patrons)s::text[] || ARRAY(SELECT stored::text FROM spellings WHERE plain = ANY(%(patrons)s)))
    AND gaming_day BETWEEN %(first)s AND %(last)s AND at >= %(starts_at)s AND at < %(until)s;

-- name: rolled_at_tables
-- What some wagers add to a trip's figures. A void's row has its `net` negated and its `sign` -1.
0 AS turnover, coalesce(-sum(net) FILTER (WHERE stake_type = ANY(%(rolling)s) AND sign * net < 0), 0) AS volume,
    coalesce(-sum(net) FILTER (WHERE stake_type IS NULL OR stake_type <> ALL(%(free)s)), 0) AS win
FROM wagers WHERE {{in_stay}} AND against_house

-- name: rolled_at_cage
-- The same of the rolling chips that were bought and returned.
sum(CASE action WHEN 'rolling_out' THEN amount ELSE -amount END), 0, 0
FROM entries WHERE {{in_stay}} AND action IN ('rolling_out', 'rolling_in')

-- name: stay_play
-- What each table, and the cage itself, shows of a stay.
SELECT table_id, first, seq, turnover, volume, win,
    (SELECT encode(hash, 'hex') FROM journal j WHERE (j.table_id, j.seq) = (shown.table_id, shown.seq)) AS hash
FROM (
    SELECT table_id, min(seq) AS first, max(seq) AS seq, {{rolled_at_tables}}
    GROUP BY table_id HAVING table_id IN (SELECT table_id FROM ({{tables_of_cage}}) t)
    UNION ALL
    SELECT table_id, min(seq), max(seq), {{rolled_at_cage}}
    GROUP BY table_id HAVING table_id = %(cage)s
) AS shown
ORDER BY table_id;

-- name: page_of_shares
-- A page of `shares`, in order of time.
SELECT e.at, table_id, seq, e.kind, e.action, e.patron, adds FROM shares JOIN entries e USING (table_id, seq)
WHERE adds <> 0 AND (e.at, table_id, seq) > (%(after_at)s, %(after_table)s, %(after_seq)s)
ORDER BY e.at, table_id, seq LIMIT %(limit)s;

-- name: stay_shares
-- What each entry adds to a stay's `figure`.
WITH shares AS (
    SELECT table_id, seq, CASE %(figure)s::text WHEN 'turnover' THEN turnover WHEN 'volume' THEN volume ELSE win END AS adds
    FROM (
        SELECT table_id, seq, {{rolled_at_tables}}
        GROUP BY table_id, seq HAVING table_id IN (SELECT table_id FROM ({{tables_of_cage}}) t)
        UNION ALL
        SELECT table_id, seq, {{rolled_at_cage}}
        GROUP BY table_id, seq HAVING table_id = %(cage)s
    ) AS rolled
) {{page_of_shares}};

-- name: account_shares
-- What each of a cage's entries adds to a patron's `account`.
WITH shares AS (
    SELECT table_id, seq, %(sign)s * sum(p.amount) AS adds FROM entries e JOIN postings p USING (table_id, seq)
    WHERE e.patron = %(patron)s AND table_id = %(cage)s AND p.account = %(account)s
    GROUP BY table_id, seq
) {{page_of_shares}};

-- name: table_marker_shares
-- What each entry adds to a patron's markers at a cage's tables. A transfer counts only once it has arrived.
WITH shares AS (
    SELECT table_id, seq, sum(amount) AS adds FROM postings
    WHERE account = 'markers' AND table_id IN (SELECT table_id FROM ({{tables_of_cage}}) t)
        AND patron = ANY(ARRAY(SELECT stored::text FROM spellings WHERE plain = %(patron)s) || %(patron)s::text)
        AND (table_id, seq) NOT IN (SELECT table_id, seq FROM ({{on_the_way}}) AS sent)
    GROUP BY table_id, seq
) {{page_of_shares}};

-- name: trips_touched
-- The trips that the entries booked on a day may bear on. Those for a locked day are booked later, and have a flag.
SELECT name FROM registers
WHERE table_id = %(cage)s AND kind = 'trips' AND (state ->> 'starts_at')::timestamptz < %(day_ends)s
    AND coalesce((state ->> 'settled_at')::timestamptz, 'infinity') >= (
        SELECT least(%(day_starts)s, min(at)) FROM entries
        WHERE flags <> '{}' AND gaming_day < %(day)s AND booked_day = %(day)s
    )
ORDER BY name;

-- name: trip_ids
-- A page of a cage's trips.
SELECT name FROM registers
WHERE table_id = %(cage)s AND kind = 'trips' AND name > %(after)s AND NOT (state ->> 'voided')::boolean
    AND (%(open)s::boolean IS NULL OR (state ->> 'settled_at' IS NULL) = %(open)s)
    AND (%(patron)s::text IS NULL OR state -> 'patrons' ? %(patron)s)
ORDER BY name LIMIT %(limit)s;

-- name: cage_patrons
-- A page of the patrons who have an account at a cage, or have had markers at its tables.
(SELECT name FROM registers WHERE table_id = %(cage)s AND kind = 'patrons' AND name > %(after)s
 ORDER BY name LIMIT %(limit)s)
UNION
SELECT coalesce(plain, name) FROM registers LEFT JOIN spellings ON stored = name
WHERE table_id IN (SELECT table_id FROM ({{tables_of_cage}}) t) AND kind = 'markers' AND coalesce(plain, name) > %(after)s
ORDER BY name LIMIT %(limit)s;

-- name: cage_statement
-- A patron's entries at a cage up to a day, with what each adds to their balances. Those before `first` need no text.
SELECT e.booked_day, own.front_money, own.markers, CASE WHEN e.booked_day >= %(first)s THEN
    (SELECT text FROM journal j WHERE (j.table_id, j.seq) = (e.table_id, e.seq)) END AS text
FROM entries e, LATERAL (
    SELECT coalesce(-sum(amount) FILTER (WHERE account = 'front_money'), 0) AS front_money,
        coalesce(sum(amount) FILTER (WHERE account = 'markers'), 0) AS markers
    FROM postings p WHERE (p.table_id, p.seq) = (e.table_id, e.seq)
) AS own
WHERE e.patron = %(patron)s AND e.table_id = %(cage)s AND e.booked_day <= %(last)s AND e.action IS NOT NULL
ORDER BY e.booked_day, e.at, e.seq;

-- name: markers_by_age
-- Each debtor's markers at a day's end, and how much was issued in the last 30, 60 and 90 days.
SELECT patron, sum(amount) AS total,
    coalesce(sum(amount) FILTER (WHERE %(day)s - issued_on <= 30), 0) AS within_30,
    coalesce(sum(amount) FILTER (WHERE %(day)s - issued_on <= 60), 0) AS within_60,
    coalesce(sum(amount) FILTER (WHERE %(day)s - issued_on <= 90), 0) AS within_90
FROM postings WHERE table_id = %(cage)s AND account = 'markers' AND booked_day <= %(day)s
GROUP BY patron HAVING sum(amount) <> 0 ORDER BY patron;

-- name: aged_marker_shares
-- What is still owed of each marker that is `youngest` to `oldest` days old at a day's end. The oldest is repaid first,
-- so a debt is dealt out from the newest. An account that is in credit has no age, and all its entries count as new.
WITH posted AS (
    SELECT table_id, seq, patron, issued_on, amount, sum(amount) OVER (PARTITION BY patron) AS total
    FROM postings WHERE table_id = %(cage)s AND account = 'markers' AND booked_day <= %(day)s
        AND (%(patron)s::text IS NULL OR patron = %(patron)s)
), issued AS (
    SELECT *, sum(amount) OVER (PARTITION BY patron ORDER BY issued_on DESC, seq DESC ROWS UNBOUNDED PRECEDING) AS reached
    FROM posted WHERE issued_on IS NOT NULL AND total > 0 AND amount > 0
        AND coalesce(({{day_of_void posted}}) > %(day)s, true)
), shares AS (
    SELECT table_id, seq, sum(adds) AS adds FROM (
        SELECT table_id, seq, %(day)s - issued_on AS age, least(total, reached) - least(total, reached - amount) AS adds
        FROM issued
        UNION ALL
        SELECT table_id, seq, 0, amount FROM posted WHERE total < 0
    ) AS aged
    WHERE greatest(age, 0) >= %(youngest)s AND (%(oldest)s::integer IS NULL OR age <= %(oldest)s)
    GROUP BY table_id, seq
) {{page_of_shares}};

-- name: citing_entries
-- A cage's entries of a period that rest on other entries.
SELECT (SELECT text FROM journal j WHERE (j.table_id, j.seq) = (e.table_id, e.seq)) FROM entries e
WHERE table_id = %(cage)s AND booked_day BETWEEN %(first)s AND %(last)s AND kind IN ('transfer', 'accrual', 'settlement');

-- name: entries_for_citations
-- A book's marker transfers, its entries that are `cited`, and in a range those of some patrons.
WITH ids AS (
    SELECT %(patrons)s::text[] || ARRAY(SELECT stored::text FROM spellings WHERE plain = ANY(%(patrons)s)) AS patrons
)
SELECT seq, (SELECT text FROM journal j WHERE j.table_id = %(table)s AND j.seq = found.seq) FROM (
    SELECT seq FROM entries WHERE table_id = %(table)s AND action = 'marker_transfer' AND seq > %(brought)s
    UNION SELECT unnest(%(cited)s::bigint[])
    UNION SELECT seq FROM entries
    WHERE table_id = %(table)s AND seq BETWEEN %(first)s AND %(last)s AND patron IN (SELECT unnest(patrons) FROM ids)
    UNION SELECT seq FROM wagers
    WHERE table_id = %(table)s AND seq BETWEEN %(first)s AND %(last)s AND patron IN (SELECT unnest(patrons) FROM ids)
) AS found;
