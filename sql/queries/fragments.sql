-- name: void_of
-- The `seq` of the void that reverses a row's entry, if there is one.
SELECT v.seq FROM journal v WHERE (v.table_id, v.voids) = ($row.table_id, $row.seq);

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

-- name: unindexed_seq
-- `seq` in a form that no index serves, so that a day is found by its own index and not by walking the journal.
seq + 0;

-- name: latest_migration
-- How far the database is migrated.
SELECT max(name) FROM migrations;
