-- name: create_group
-- Add a group, unless its id is taken.
INSERT INTO groups VALUES (%(id)s, %(definition)s) ON CONFLICT DO NOTHING RETURNING id;

-- name: groups
-- A page of groups.
SELECT id, definition FROM groups WHERE id > %(after)s ORDER BY id LIMIT %(limit)s;

-- name: group
-- One group.
SELECT definition FROM groups WHERE id = %(id)s;

-- name: names_only_a_group
-- Whether a group has this id, and no property has.
SELECT EXISTS (SELECT FROM groups WHERE id = %(id)s) AND NOT EXISTS (SELECT FROM properties WHERE id = %(id)s);

-- name: hold_group
-- Become the one who adds to a group's rates and locks, until the transaction ends.
SELECT pg_advisory_xact_lock(hashtextextended('pitbook group ' || %(id)s, 0));

-- name: latest_group_rate
-- The number of a group's last rate.
SELECT coalesce(max(number), 0) FROM group_rates WHERE group_id = %(id)s;

-- name: store_group_rate
-- Add the next of a group's rates.
INSERT INTO group_rates (group_id, setting) VALUES (%(id)s, %(setting)s);

-- name: group_rates
-- A group's rates for the months up to one.
SELECT setting FROM group_rates WHERE group_id = %(id)s AND setting ->> 'month' <= %(month)s COLLATE "C" ORDER BY number;

-- name: store_group_lock
-- Add the next of a group's locks.
INSERT INTO group_locks VALUES (%(id)s, %(number)s, %(text)s, %(signature)s);

-- name: group_locks
-- A group's locks, in the order that they were made.
SELECT number, text, signature FROM group_locks WHERE group_id = %(id)s ORDER BY number;
