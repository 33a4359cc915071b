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

-- name: aliases_that_stand
-- Those that are not undone.
SELECT patron, alias FROM {{aliases_and_undoings}} WHERE undone_at IS NULL;

-- name: patron_ids
-- All the ids of the patron who has a plain id: the main one, its aliases, and the stored spellings of each.
WITH standing AS NOT MATERIALIZED ({{aliases_that_stand}}), main AS (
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

-- name: is_patron
-- Whether any wager or entry names one of these ids.
SELECT EXISTS (SELECT FROM wagers WHERE patron = ANY(%(ids)s)) OR EXISTS (SELECT FROM entries WHERE patron = ANY(%(ids)s));

-- name: patrons_in
-- Each patron of a relation once. It leaps through the index from one to the next, and so does not read all their rows.
WITH RECURSIVE leaps (patron) AS (
    SELECT min(patron) FROM $row
    UNION ALL
    SELECT (SELECT min(patron) FROM $row WHERE patron > leaps.patron) FROM leaps WHERE patron IS NOT NULL
)
SELECT patron FROM leaps WHERE patron IS NOT NULL;

-- name: every_patron
-- Every id that a wager or an entry names, in its plain form.
SELECT DISTINCT coalesce(plain, patron) AS id
FROM (({{patrons_in wagers}}) UNION ALL ({{patrons_in entries}})) AS named LEFT JOIN spellings ON stored = patron;

-- name: days_in
-- The first and last gaming day on which a relation has the id `spelt.stored` at one of `tables`.
SELECT min(gaming_day) AS first_day, max(gaming_day) AS last_day FROM $row
WHERE patron = spelt.stored AND table_id = ANY(%(tables)s);

-- name: patrons_seen
-- Those of some plain ids that were seen at some tables, with their days there and their aliases.
WITH standing AS NOT MATERIALIZED ({{aliases_that_stand}})
SELECT asked.id, min(first_day) AS first_day, max(last_day) AS last_day,
    (SELECT patron FROM standing WHERE alias = asked.id) AS alias_of,
    ARRAY(SELECT alias FROM standing WHERE patron = asked.id ORDER BY alias) AS aliases
FROM unnest(%(ids)s::text[]) AS asked (id),
    LATERAL (SELECT asked.id UNION ALL SELECT stored FROM spellings WHERE plain = asked.id) AS spelt (stored),
    LATERAL (({{days_in wagers}}) UNION ALL ({{days_in entries}})) AS days
WHERE first_day IS NOT NULL GROUP BY asked.id;
