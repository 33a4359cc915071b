-- name: lock_aliases
-- One change at a time, or two could make a chain between them.
SELECT pg_advisory_xact_lock(hashtextextended('pitbook aliases', 0));

-- name: hold_off_locks
-- Wait for any period that is being locked, and let none be locked until this transaction ends.
SELECT FROM properties ORDER BY id FOR SHARE;

-- name: add_alias
-- Note that an id is another of a patron's.
INSERT INTO aliases (patron, alias, reason, added_by) VALUES (%(patron)s, %(alias)s, %(reason)s, %(by)s) RETURNING id;

-- name: undo_alias
-- Note that it is no longer.
INSERT INTO undone_aliases (id, undo_reason, undone_by) VALUES (%(id)s, %(reason)s, %(by)s);

-- name: alias
-- One alias.
SELECT * FROM {{aliases_and_undoings}} WHERE id = %(id)s;

-- name: latest_alias
-- The last time that one id was made an alias of another.
SELECT * FROM {{aliases_and_undoings}} WHERE patron = %(patron)s AND alias = %(alias)s ORDER BY id DESC LIMIT 1;

-- name: standing_aliases
-- The aliases that name one of some ids, and are not undone.
SELECT * FROM {{aliases_and_undoings}}
WHERE (patron = ANY(%(ids)s) OR alias = ANY(%(ids)s)) AND undone_at IS NULL ORDER BY id;

-- name: aliases
-- A page of all aliases, or of those that name one id, in the order that they were added.
SELECT * FROM {{aliases_and_undoings}}
WHERE (%(id)s::text IS NULL OR patron = %(id)s OR alias = %(id)s) AND id > %(after)s ORDER BY id LIMIT %(limit)s;
