-- name: void_of
-- The `seq` of the void that reverses a row's entry, if there is one.
SELECT v.seq FROM journal v WHERE (v.table_id, v.voids) = ($row.table_id, $row.seq);

-- name: unindexed_seq
-- `seq` in a form that no index serves, so that a day is found by its own index and not by walking the journal.
seq + 0;

-- name: latest_migration
-- How far the database is migrated.
SELECT max(name) FROM migrations;
