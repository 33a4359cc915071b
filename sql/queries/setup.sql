-- name: now
-- The database's clock is the only one, so that every machine agrees on the gaming day.
SELECT clock_timestamp();

-- name: allow_idling
-- Change how long this one transaction may be idle before the server ends it. 0 is for ever.
SELECT set_config('idle_in_transaction_session_timeout', %(limit)s, true);

-- name: properties
-- Properties by id, with the first day that has an entry and the last that is locked.
SELECT p.*,
    (SELECT settings FROM property_settings WHERE property = p.id ORDER BY version DESC LIMIT 1) AS settings,
    (SELECT min(head ->> 'first_day')::date FROM tables WHERE property = p.id) AS first_day,
    (SELECT max(through) FROM locks WHERE property = p.id) AS locked_through
FROM properties p
WHERE (%(id)s::text IS NULL OR id = %(id)s) AND id > %(after)s
ORDER BY id LIMIT %(limit)s;

-- name: lock_property
-- Keep the property's settings, its set of tables and its locks as they are.
SELECT id FROM properties WHERE id = %(id)s FOR NO KEY UPDATE;

-- name: create_property
-- Add a property.
INSERT INTO properties VALUES (%(id)s, %(timezone)s, %(day_starts_at)s, %(fiscal_year_starts)s, %(opens_on)s);

-- name: move_opening
-- Change the first day that a property's entries may have.
UPDATE properties SET opens_on = %(opens_on)s WHERE id = %(id)s;

-- name: store_settings
-- Add the next version of a property's settings.
INSERT INTO property_settings VALUES (%(property)s, %(version)s, %(settings)s);

-- name: latest_settings_version
-- The number of the settings in force.
SELECT coalesce(max(version), 0) FROM property_settings WHERE property = %(property)s;

-- name: settings_history
-- A page of the versions of a property's settings.
SELECT settings FROM property_settings WHERE property = %(property)s AND version > %(after)s
ORDER BY version LIMIT %(limit)s;

-- name: table_changes
-- How some tables have been renamed, moved and retired. Most never are.
SELECT id, head -> 'changes' AS changes FROM tables WHERE id = ANY(%(tables)s) AND head ? 'changes';

-- name: create_book
-- Add a book's row, ready for its first entry.
INSERT INTO tables VALUES (%(id)s, %(property)s, %(setup)s, %(head)s);

-- name: books
-- Books by id, each with the last entry of its journal.
SELECT setup::text, (head ->> 'seq')::bigint AS seq, head ->> 'hash' AS hash
FROM tables
WHERE (%(property)s::text IS NULL OR property = %(property)s)
    AND (%(only)s::text[] IS NULL OR id = ANY(%(only)s)) AND id > %(after)s
    AND (%(sort)s::text IS NULL OR coalesce(setup ->> 'sort', 'table') = %(sort)s)
ORDER BY id LIMIT %(limit)s;

-- name: currency_digits
-- The digits that these books already give a currency.
SELECT (setup #>> '{currency,digits}')::integer FROM tables WHERE setup #>> '{currency,code}' = %(code)s LIMIT 1;
