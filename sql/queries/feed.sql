-- name: announce
-- Leave an event for the feed to number.
INSERT INTO announcements (type, property, table_id, data) VALUES (%(type)s, %(property)s, %(table)s, %(data)s::jsonb);

-- name: try_feed_lock
-- One process numbers at a time, so an id is never committed after a higher one. The server ends one that stalls.
SELECT pg_try_advisory_xact_lock(hashtextextended('pitbook feed', 0)),
    set_config('idle_in_transaction_session_timeout', %(patience)s, true);

-- name: last_event
-- The feed's highest id.
SELECT coalesce(max(id), 0) FROM events;

-- name: books_ahead_of_feed
-- The books that have entries with no event yet. Those are the ones after `through`, up to `last`.
SELECT * FROM (
    SELECT t.id AS table_id, t.property, coalesce(p.through, 0) AS through,
        (SELECT max(seq) FROM journal WHERE table_id = t.id) AS last
    FROM tables t LEFT JOIN feed_positions p ON (p.source, p.name) = ('journal', t.id) OFFSET 0
) AS books WHERE last > through;

-- name: number_entries
-- Give events to a run of each book's entries, in the order recorded. A flagged entry has two.
WITH runs AS (
    SELECT * FROM unnest(%(tables)s::text[], %(properties)s::text[], %(firsts)s::bigint[], %(lasts)s::bigint[])
        AS runs (table_id, property, first, last)
), moved AS (
    INSERT INTO feed_positions SELECT 'journal', table_id, last FROM runs
    ON CONFLICT (source, name) DO UPDATE SET through = excluded.through
), numbered AS (
    -- The run itself says which entries there are, so that a damaged projection cannot lose one or reorder them.
    SELECT runs.table_id, property, n.seq, e.flags,
        max(coalesce(e.recorded_at, now())) OVER (PARTITION BY runs.table_id ORDER BY n.seq) AS at
    FROM runs CROSS JOIN generate_series(first, last) AS n (seq) LEFT JOIN LATERAL (
        SELECT recorded_at, flags FROM entries WHERE (table_id, seq) = (runs.table_id, n.seq) OFFSET 0
    ) AS e ON true
)
INSERT INTO events (id, at, seq, type, property, table_id)
SELECT ({{last_event}}) + row_number() OVER (ORDER BY at, table_id, seq, type), at, seq, type, property, table_id
FROM numbered, (VALUES ('entry.recorded'), ('exception.raised')) AS types (type)
WHERE type = 'entry.recorded' OR flags <> '{}';

-- name: seals_ahead_of_feed
-- Each property's next seals that have no event yet. A seal is of a revision or of a lock.
SELECT p.id AS property, s.*, l.through AS locked_through, l.locked_by
FROM properties p LEFT JOIN feed_positions f ON (f.source, f.name) = ('seals', p.id) CROSS JOIN LATERAL (
    SELECT number, day, revision, period, sealed_at, text FROM seals
    WHERE property = p.id AND number > coalesce(f.through, 0) ORDER BY number LIMIT %(limit)s
) AS s LEFT JOIN locks l ON (l.property, l.period) = (p.id, s.period)
ORDER BY p.id, s.number;

-- name: pass_seal
-- The feed has come as far as this seal.
INSERT INTO feed_positions VALUES ('seals', %(property)s, %(number)s)
ON CONFLICT (source, name) DO UPDATE SET through = excluded.through;

-- name: announcements
-- The events that wait for their number.
SELECT * FROM announcements ORDER BY id;

-- name: revision_standing
-- What keeps a revision from being final. It is one statement, so that no entry or build comes between the answers.
SELECT EXISTS ({{stale_days}}) AS stale, EXISTS ({{uncounted_shifts}}) AS uncounted, ({{is_superseded}}) AS superseded;

-- name: drop_announcement
-- It has been numbered, or no longer holds.
DELETE FROM announcements WHERE id = %(id)s;

-- name: number_event
-- Add one event that is not of an entry.
INSERT INTO events (id, at, type, property, table_id, data)
VALUES (({{last_event}}) + 1, %(at)s, %(type)s, %(property)s, %(table)s, %(data)s::jsonb);

-- name: event_columns
-- What is shown of the event `e`.
e.id, e.type, e.property, e.at, e.data,
    (SELECT text FROM journal j WHERE (j.table_id, j.seq) = (e.table_id, e.seq)) AS text;

-- name: feed_page
-- The next events of some `types`. Of a cage, only those of `cage_types`, and of anything else only `other_types`.
SELECT {{event_columns}} FROM events e
WHERE id > %(after)s AND type = ANY(%(types)s::text[])
    AND type = ANY(CASE WHEN table_id = ANY(%(cages)s::text[]) THEN %(cage_types)s::text[] ELSE %(other_types)s::text[] END)
    AND (%(property)s::text IS NULL OR property = %(property)s) AND (%(within)s::text[] IS NULL OR property = ANY(%(within)s))
ORDER BY id LIMIT %(limit)s;

-- name: feed_page_of_books
-- The next events of some pairs of a book and a type. It reads none of other books, however quiet these are.
SELECT {{event_columns}} FROM (
    SELECT found.id FROM unnest(%(books)s::text[], %(types)s::text[]) AS wanted (book, type)
    JOIN tables t ON t.id = wanted.book AND (%(property)s::text IS NULL OR t.property = %(property)s)
    CROSS JOIN LATERAL (
        -- With `=` for the type, the planner may walk the whole feed in the order of its ids.
        SELECT id FROM events WHERE table_id = t.id AND type BETWEEN wanted.type AND wanted.type AND id > %(after)s
        ORDER BY type, id LIMIT %(limit)s
    ) AS found
    ORDER BY found.id LIMIT %(limit)s
) AS page JOIN events e USING (id) ORDER BY id;

-- name: feed_lag
-- How many seconds the oldest entry with no event has waited.
SELECT coalesce(extract(epoch FROM clock_timestamp() - min(e.recorded_at)), 0)::float8
FROM ({{books_ahead_of_feed}}) AS books JOIN entries e ON (e.table_id, e.seq) = (books.table_id, books.through + 1);
