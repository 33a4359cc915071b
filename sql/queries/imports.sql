-- name: claim_import
-- Become the only import into a table, until `release_imports` or the connection's end. False if another is.
SELECT pg_try_advisory_lock(hashtextextended('import ' || %(table)s, 0));

-- name: release_imports
-- Let other imports in again.
SELECT pg_advisory_unlock_all();

-- name: hands_between
-- A table's hands on some gaming days, and whether each is voided.
SELECT e.seq, j.text, EXISTS ({{void_of e}}) AS voided
FROM entries e JOIN journal j USING (table_id, seq)
WHERE e.table_id = %(table)s AND e.kind = 'hand' AND e.gaming_day BETWEEN %(first)s AND %(last)s;

-- name: imported_twins
-- The first few standing hands whose keys start alike: the same in all but their time.
SELECT json_agg(json_build_array(seq, (SELECT at FROM entries e WHERE (e.table_id, e.seq) = (j.table_id, j.seq))))
FROM (
    SELECT table_id, seq FROM journal WHERE table_id = %(table)s AND key > %(stem)s AND key < %(stem)s || '~'
    ORDER BY key LIMIT 20
) j
WHERE NOT EXISTS ({{void_of j}});

-- name: has_entries_near
-- Whether a table has entries on a gaming day that includes part of this date.
SELECT EXISTS (SELECT FROM entries WHERE table_id = %(table)s AND gaming_day BETWEEN %(day)s::date - 1 AND %(day)s);
