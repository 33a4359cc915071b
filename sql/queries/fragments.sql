-- name: void_of
-- The `seq` of the void that reverses a row's entry, if there is one.
SELECT v.seq FROM journal v WHERE (v.table_id, v.voids) = ($row.table_id, $row.seq);

-- name: wagers_of
-- The wagers of a row's entry. OFFSET keeps it one look-up for each entry, whatever the planner expects of a join.
SELECT * FROM wagers WHERE (table_id, seq) = ($row.table_id, $row.seq) OFFSET 0;

-- name: last_move
-- The `seq` of the last correction that moved a row's entry, and the shift that it moved it to.
SELECT ARRAY[m.seq, m.shift] FROM moves m WHERE (m.table_id, m.entry) = ($row.table_id, $row.seq)
ORDER BY m.seq DESC LIMIT 1;

-- name: shift_of
-- The shift that a row's entry is in by now.
(coalesce(({{last_move $row}}), ARRAY[0::bigint, $row.shift]))[2]::integer;

-- name: in_shift
-- Whether that is the one asked for. The first half spares nearly every other row the look-up.
(($row.shift = %(shift)s OR ($row.table_id, $row.seq) IN (SELECT table_id, entry FROM moves WHERE shift = %(shift)s))
    AND {{shift_of $row}} = %(shift)s);

-- name: day_of_void
-- The day on which that void is booked.
SELECT void.booked_day FROM journal v JOIN entries void USING (table_id, seq)
WHERE (v.table_id, v.voids) = ($row.table_id, $row.seq);

-- name: last_reassignments
-- Of each wager that was ever reassigned, the last time.
SELECT * FROM reassignments r WHERE NOT EXISTS (
    SELECT FROM reassignments later
    WHERE (later.table_id, later.hand, later.wager) = (r.table_id, r.hand, r.wager) AND later.seq > r.seq);

-- name: holders_of
-- Who holds those wagers of a row's hand that were reassigned, if any were.
SELECT jsonb_agg(jsonb_build_object('wager', wager, 'patron', patron, 'seat', seat, 'by', seq) ORDER BY wager)
FROM ({{last_reassignments}}) AS given WHERE (given.table_id, given.hand) = ($row.table_id, $row.seq);

-- name: corrections_of
-- The columns that say what later entries have done to a row's entry.
({{void_of $row}}) AS voided_by, ({{last_move $row}}) AS move, ({{holders_of $row}}) AS reassigned;

-- name: standing_wagers
-- The wagers of hands that are not voided, each once: with who holds it by now, and its hand's `seq` and `line`.
SELECT * FROM (
    SELECT table_id, coalesce(given.hand, seq) AS seq, coalesce(given.wager, w.line) AS line, seq AS held_since, w.at,
        w.gaming_day, w.rules_version, w.patron, w.seat, w.bet, w.stake_type, w.against_house, w.amount, w.action,
        w.commission, w.net
    FROM wagers w LEFT JOIN reassignments given USING (table_id, seq) WHERE w.sign = 1
) AS held
WHERE NOT EXISTS ({{void_of held}}) AND NOT EXISTS (
    SELECT FROM reassignments later
    WHERE (later.table_id, later.hand, later.wager) = (held.table_id, held.seq, held.line) AND later.seq > held_since);

-- name: unindexed_seq
-- `seq` in a form that no index serves, so that a day is found by its own index and not by walking the journal.
seq + 0;

-- name: latest_migration
-- How far the database is migrated.
SELECT max(name) FROM migrations;

-- name: is_cage
-- Whether a row is a cage's. No table's id has a slash.
strpos($row.table_id, '/') > 0;
