-- name: alert_thresholds
-- Versions of a property's thresholds, the latest first.
SELECT thresholds FROM alert_thresholds
WHERE property = %(property)s AND (%(before)s::integer IS NULL OR version < %(before)s)
ORDER BY version DESC LIMIT %(limit)s;

-- name: store_alert_thresholds
-- Add the next version.
INSERT INTO alert_thresholds VALUES (%(property)s, %(version)s, %(thresholds)s);

-- name: alerts
-- A page of alerts, the latest first, or one of them.
SELECT finding || jsonb_build_object(
    'id', id, 'property', property, 'raised_at', raised_at, 'cleared_at', cleared_at,
    'acknowledged_at', acknowledged_at, 'acknowledged_by', acknowledged_by, 'note', note) AS alert
FROM alerts LEFT JOIN acknowledgements USING (id)
WHERE (%(id)s::integer IS NULL OR id = %(id)s) AND (%(before)s::integer IS NULL OR id < %(before)s)
    AND (%(property)s::text IS NULL OR property = %(property)s)
    AND (%(table)s::text IS NULL OR %(table)s = ANY(tables))
    AND (%(kind)s::text IS NULL OR kind = %(kind)s)
    AND (%(acknowledged)s::boolean IS NULL OR %(acknowledged)s = (acknowledged_at IS NOT NULL))
    AND (%(allowed)s::text[] IS NULL OR tables <@ %(allowed)s)
ORDER BY id DESC LIMIT %(limit)s;

-- name: raise_alert
-- Store an alert.
INSERT INTO alerts (property, gaming_day, kind, patron, occasion, tables, finding)
VALUES (%(property)s, %(gaming_day)s, %(kind)s, %(patron)s, %(occasion)s, %(tables)s, %(finding)s) RETURNING id;

-- name: clear_alerts
-- Note that these no longer hold.
UPDATE alerts SET cleared_at = clock_timestamp() WHERE id = ANY(%(ids)s);

-- name: acknowledge_alert
-- The first to acknowledge an alert is the one on record.
INSERT INTO acknowledgements (id, acknowledged_by, note) VALUES (%(id)s, %(by)s, %(note)s) ON CONFLICT DO NOTHING;

-- name: current_main_id
-- The main id of a row's `patron`, as it is known now.
SELECT ({{main_id known}}) FROM (SELECT $row.patron, 'infinity'::timestamptz AS known_at) AS known;

-- name: standing_alerts
-- What a property's recent alerts are about, if they are not cleared.
SELECT id, kind, ({{current_main_id a}}) AS patron, occasion
FROM alerts a WHERE property = %(property)s AND gaming_day >= %(first)s AND cleared_at IS NULL;

-- name: take_watch
-- Whether nobody else is looking at this property.
SELECT pg_try_advisory_xact_lock(hashtextextended('pitbook alerts ' || %(property)s, 0));

-- name: watch
-- Where the last look at a property ended.
SELECT looks, watch FROM alert_watches WHERE property = %(property)s;

-- name: advance_watch
-- Note where a look ended. It answers nothing if another has been stored since this one began.
INSERT INTO alert_watches AS w VALUES (%(property)s, %(looks)s + 1, %(watch)s)
ON CONFLICT (property) DO UPDATE SET looks = excluded.looks, watch = excluded.watch WHERE w.looks = %(looks)s
RETURNING looks;

-- name: alias_changes
-- The ids in aliases that were added or undone after a moment, and when. Those changes are made one at a time.
SELECT patron, alias, coalesce(undone_at, added_at) AS changed_at FROM {{aliases_and_undoings}}
WHERE %(after)s::timestamptz IS NULL OR coalesce(undone_at, added_at) > %(after)s;

-- name: unseen_entries
-- For each table the entries `after` the last look, `through` its last. A long stretch skips to the watched days.
SELECT table_id, through, CASE WHEN through - after <= 1000 THEN after ELSE greatest(after, (
    SELECT coalesce(min({{unindexed_seq}}) - 1, through) FROM entries WHERE table_id = t.table_id AND gaming_day >= %(first)s
)) END AS after
FROM unnest(%(tables)s::text[], %(afters)s::bigint[], %(throughs)s::bigint[]) AS t (table_id, after, through);

-- name: unseen_wagers
-- The new rows of named patrons' wagers against the house on the watched days, patron by patron.
SELECT ({{current_main_id w}}) AS patron, w.gaming_day, t.table_id, w.seq, w.at, w.sign, w.rules_version, w.bet,
    w.stake_type, w.action, w.net,
    EXISTS (SELECT FROM reassignments r WHERE (r.table_id, r.seq) = (t.table_id, w.seq)) AS reassigned
FROM ({{unseen_entries}}) AS t, LATERAL (
    SELECT * FROM wagers WHERE table_id = t.table_id AND seq > t.after AND seq <= t.through OFFSET 0
) AS w
WHERE w.gaming_day >= %(first)s AND w.against_house AND w.patron IS NOT NULL
ORDER BY 1, w.at, t.table_id, w.seq;

-- name: watched_wagers
-- All of one patron's standing wagers against the house on the watched days.
SELECT gaming_day, table_id, seq, at, rules_version, bet, stake_type, action, net FROM ({{standing_wagers}}) AS w
WHERE {{of_patron w}} AND gaming_day >= %(first)s AND table_id = ANY(%(tables)s) AND against_house
ORDER BY at, table_id, seq;

-- name: patron_days
-- The tallies of a property's watched days, as text, since a look needs only a few of them.
SELECT patron, gaming_day, currency, tally::text FROM patron_days
WHERE property = %(property)s AND gaming_day >= %(first)s;

-- name: drop_patron_days
-- Drop the tallies of days that are no longer watched.
DELETE FROM patron_days WHERE property = %(property)s AND gaming_day < %(first)s;

-- name: store_patron_days
-- Add or replace some tallies.
INSERT INTO patron_days
SELECT %(property)s, * FROM unnest(%(days)s::date[], %(patrons)s::text[], %(currencies)s::text[], %(tallies)s::jsonb[])
ON CONFLICT (property, gaming_day, patron, currency) DO UPDATE SET tally = excluded.tally;

-- name: unseen_mispays
-- The dealers and patrons of the new entries that record, void or reassign a hand with a mispay.
SELECT DISTINCT coalesce(plain, e.dealer) AS dealer, ({{current_main_id w}}) AS patron, t.table_id,
    e.kind <> 'hand' AS corrected
FROM ({{unseen_entries}}) AS t, LATERAL (
    SELECT * FROM entries WHERE table_id = t.table_id AND seq > t.after AND seq <= t.through OFFSET 0
) AS e JOIN wagers w USING (table_id, seq) LEFT JOIN spellings ON stored = e.dealer
WHERE e.dealer IS NOT NULL AND w.patron IS NOT NULL AND (
    (e.gaming_day >= %(first)s AND 'mispay' = ANY(e.flags))
    OR (e.gaming_day >= %(oldest)s AND e.flags && '{void,wager_reassigned}'
        AND 'mispay' = ANY(({{flags_of_corrected e}})::text[])));

-- name: flags_of_corrected
-- The flags of the entry that a row voids, or whose wager it reassigns.
SELECT flags FROM entries WHERE table_id = $row.table_id AND seq = coalesce(
    (SELECT voids FROM journal WHERE (table_id, seq) = ($row.table_id, $row.seq)),
    (SELECT hand FROM reassignments WHERE (table_id, seq) = ($row.table_id, $row.seq)));

-- name: dealers_who_mispaid
-- The dealers and tables of the recent hands with a mispay on which one of some patrons had a wager.
SELECT DISTINCT coalesce(plain, e.dealer) AS dealer, table_id
FROM entries e JOIN wagers w USING (table_id, seq) LEFT JOIN spellings ON stored = e.dealer
WHERE 'mispay' = ANY(e.flags) AND e.dealer IS NOT NULL AND e.gaming_day >= %(oldest)s AND table_id = ANY(%(tables)s)
    AND ({{current_main_id w}}) = ANY(%(patrons)s);

-- name: dealers_mispays
-- The wagers that a dealer paid wrongly on standing hands, with who holds them by now. `excess` is in major units.
SELECT e.table_id, e.seq, e.gaming_day, ({{current_main_id held}}) AS patron, excess::text
FROM entries e JOIN journal j USING (table_id, seq),
    jsonb_array_elements(j.text::jsonb #> '{body,wagers}') WITH ORDINALITY AS w (wager, place),
    LATERAL (SELECT (w.wager ->> 'paid')::numeric - (w.wager ->> 'payout')::numeric) AS paid (excess),
    LATERAL (
        SELECT CASE WHEN count(*) = 0 THEN w.wager ->> 'patron' ELSE min(patron) END COLLATE "C"
        FROM ({{last_reassignments}}) AS given
        WHERE (given.table_id, given.hand, given.wager) = (e.table_id, e.seq, place - 1)
    ) AS held (patron)
WHERE 'mispay' = ANY(e.flags) AND e.dealer = ANY(%(dealers)s) AND e.gaming_day >= %(oldest)s
    AND e.table_id = ANY(%(tables)s) AND e.kind = 'hand' AND excess <> 0 AND NOT EXISTS ({{void_of e}})
ORDER BY e.at, e.table_id, e.seq;

-- name: hands_with_dealer
-- The standing hands that a patron played under a dealer, with the patron's number of wagers and everyone's.
SELECT table_id, seq, count(*) AS own,
    (SELECT wagers FROM figures f WHERE (f.table_id, f.seq) = (w.table_id, w.seq)) AS everyones
FROM ({{standing_wagers}}) AS w
WHERE {{of_patron w}} AND gaming_day >= %(oldest)s AND table_id = ANY(%(tables)s)
    AND (SELECT dealer FROM entries e WHERE (e.table_id, e.seq) = (w.table_id, w.seq)) = ANY(%(dealers)s)
GROUP BY table_id, seq;

-- name: latest_shifts
-- The last shift of each of some tables.
SELECT t.id, s.state FROM unnest(%(tables)s::text[]) AS t (id), LATERAL (
    SELECT state FROM timelines WHERE table_id = t.id AND kind = 'shift' ORDER BY starts_at DESC, number DESC LIMIT 1
) AS s;
