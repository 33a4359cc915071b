-- name: ids_beyond_ascii
-- The patrons, dealers and actors whose ids could hold an invisible character.
SELECT id FROM (
    SELECT patron FROM wagers UNION SELECT unnest(ARRAY[patron, dealer, actor]) FROM entries
) AS ids (id)
WHERE octet_length(id) > length(id);

-- name: note_spelling
-- Note what a stored id comes to without its invisible characters.
INSERT INTO spellings (stored, plain) VALUES (%s, %s);

-- name: spellings_of
-- A plain id, and the stored ones that come to it.
SELECT %(id)s::text || ARRAY(SELECT stored::text FROM spellings WHERE plain = %(id)s ORDER BY stored);

-- name: is_registered
-- Whether a property, table or key has just this id.
SELECT EXISTS (SELECT FROM properties WHERE id = %(id)s) OR EXISTS (SELECT FROM tables WHERE id = %(id)s)
    OR EXISTS (SELECT FROM keys WHERE name = %(id)s);

-- name: aliases_and_undoings
-- Every alias that was ever added, with its undoing if it has one.
aliases LEFT JOIN undone_aliases USING (id);

-- name: patron_ids
-- All the ids of the patron who has a plain id: the main one, its aliases, and the stored spellings of each.
WITH standing AS NOT MATERIALIZED (
    SELECT patron, alias FROM {{aliases_and_undoings}} WHERE undone_at IS NULL
), main AS (
    SELECT coalesce((SELECT patron FROM standing WHERE alias = %(id)s), %(id)s) AS id
), named AS (
    SELECT id FROM main UNION ALL SELECT alias FROM standing WHERE patron = (SELECT id FROM main)
)
SELECT array_agg(id ORDER BY id <> (SELECT id FROM main), id)
FROM (SELECT id FROM named UNION ALL SELECT stored FROM spellings JOIN named ON plain = id) AS ids;

-- name: of_patron
-- Whether a row is of one of `patrons`. Where that is a single id, the planner sees an equality and needs no sort.
CASE WHEN cardinality(%(patrons)s::text[]) = 1 THEN $row.patron = (%(patrons)s::text[])[1]
    ELSE $row.patron = ANY(%(patrons)s::text[]) END;

-- name: main_id
-- The main id of a row's `patron`, as it was known at the row's `known_at`.
SELECT coalesce((
    SELECT a.patron FROM ({{aliases_and_undoings}}) a
    WHERE a.alias = spelt.id AND a.added_at <= $row.known_at AND (a.undone_at IS NULL OR a.undone_at > $row.known_at)
), spelt.id)
FROM (
    SELECT coalesce(
        (SELECT plain FROM spellings WHERE stored = $row.patron AND noted_at <= $row.known_at), $row.patron) AS id
) AS spelt;

-- name: reported_id
-- The main id of a row's `patron` in a report of `property`. Once its `gaming_day` is locked this never changes,
-- unless `current_aliases` asks for what is known today.
SELECT ({{main_id known}}) FROM (
    SELECT $row.patron, coalesce(min(locked_at), 'infinity') AS known_at
    FROM locks WHERE property = %(property)s AND through >= $row.gaming_day AND NOT %(current_aliases)s
) AS known;
