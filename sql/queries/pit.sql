-- name: new_exceptions
-- The flagged entries that were recorded last. Only the end of each journal is read, however long it grows.
WITH newest AS (
    SELECT recent.table_id, recent.seq, recent.recorded_at
    FROM unnest(%(tables)s::text[]) AS t (id), LATERAL (
        SELECT table_id, seq, recorded_at, flags FROM entries WHERE table_id = t.id ORDER BY seq DESC LIMIT %(depth)s
    ) AS recent
    WHERE recent.flags <> '{}'
    ORDER BY recent.recorded_at DESC, recent.table_id, recent.seq DESC LIMIT %(limit)s
)
SELECT e.table_id,
    (SELECT text FROM journal j WHERE (j.table_id, j.seq) = (e.table_id, e.seq)) AS text,
    {{corrections_of e}}
FROM newest e
ORDER BY e.recorded_at DESC, e.table_id, e.seq DESC;
