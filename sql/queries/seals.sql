-- name: lock_seals
-- Become the one who extends a property's chain of seals, until the transaction ends.
SELECT pg_advisory_xact_lock(hashtextextended('pitbook seals ' || %(property)s, 0));

-- name: last_seal
-- The end of a property's chain. It is read after the lock, by a statement that sees what the last holder committed.
SELECT number, text FROM seals WHERE property = %(property)s ORDER BY number DESC LIMIT 1;

-- name: store_seal
-- Add the next seal.
INSERT INTO seals
VALUES (%(property)s, %(number)s, %(day)s, %(revision)s, %(period)s, %(key_id)s, %(sealed_at)s, %(text)s,
    %(signature)s);

-- name: seals
-- A page of a property's seals.
SELECT * FROM seals WHERE property = %(property)s AND number > %(after)s ORDER BY number LIMIT %(limit)s;

-- name: seal_of_revision
-- The seal on one revision of a day.
SELECT * FROM seals WHERE property = %(property)s AND day = %(day)s AND revision = %(revision)s;

-- name: seal_of_period
-- The seal on the first lock that reached a period's end.
SELECT s.* FROM seals s JOIN locks l USING (property, period)
WHERE s.property = %(property)s AND l.through >= %(last)s
ORDER BY s.number LIMIT 1;
