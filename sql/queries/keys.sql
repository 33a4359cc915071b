-- name: rights_and_books
-- A key's or a person's name and rights, and the books of the properties that it is limited to.
$row.name, $row.roles, $row.tables, $row.properties,
CASE WHEN $row.properties IS NOT NULL THEN ARRAY(SELECT id FROM tables WHERE property = ANY($row.properties)) END;

-- name: within_reach
-- Whether a row's limits lie inside those of the administrator or auditor who asks.
(%(own_properties)s::text[] IS NULL OR properties <@ %(own_properties)s::text[] OR tables <@ %(own_books)s::text[]);

-- name: key_is_live
-- Neither revoked nor expired.
NOT EXISTS (SELECT FROM revocations WHERE key_id = keys.id) AND (expires_at IS NULL OR expires_at > now());

-- name: holder_of_key
-- Who holds a key that is not revoked, whether it has expired, and whether they are disabled.
SELECT json_build_array(
    {{rights_and_books keys}},
    coalesce(expires_at <= now(), false), EXISTS (SELECT FROM people WHERE people.name = keys.name AND disabled))
FROM keys
WHERE digest = decode(%(digest)s, 'hex') AND NOT EXISTS (SELECT FROM revocations WHERE key_id = keys.id);

-- name: hold_names
-- Become the one who gives out names and rights, until the transaction ends.
SELECT pg_advisory_xact_lock(hashtextextended('pitbook names', 0));

-- name: key_names
-- Every name that a key has had.
SELECT DISTINCT name FROM keys;

-- name: name_is_beyond_reach
-- Whether a person or a live key of this name has rights outside the asker's limits.
SELECT EXISTS (
    SELECT FROM (
        SELECT name, tables, properties FROM people
        UNION ALL
        SELECT name, tables, properties FROM keys WHERE {{key_is_live}}
    ) AS holders WHERE name = %(name)s AND {{within_reach}} IS NOT TRUE
);

-- name: create_key
-- Add a key, of which only the hash is kept.
INSERT INTO keys (name, digest, roles, tables, properties, expires_at, created_by)
VALUES (%(name)s, %(digest)s, %(roles)s, %(tables)s, %(properties)s, %(expires_at)s, %(by)s)
RETURNING id;

-- name: keys
-- Keys in the order that they were made, revoked ones too.
SELECT id, name, roles, tables, created_at, created_by, revoked_at, revoked_by, properties, expires_at
FROM keys LEFT JOIN revocations ON key_id = id
WHERE id > %(after)s AND (%(name)s::text IS NULL OR name = %(name)s) AND {{within_reach}}
ORDER BY id LIMIT %(limit)s;

-- name: revoke_keys
-- Revoke the keys of a name, or just one of them.
INSERT INTO revocations (key_id, revoked_by)
SELECT id, %(by)s FROM keys
WHERE name = %(name)s AND (%(id)s::integer IS NULL OR id = %(id)s) AND {{within_reach}}
ON CONFLICT DO NOTHING
RETURNING key_id;

-- name: key_log
-- All that has happened to keys, people and sessions, in order.
SELECT at, action, actor, key_id, name, roles, tables, properties FROM (
    SELECT changes.at, changes.action, changes.actor, id AS key_id, name, roles, tables, properties, id::bigint AS line
    FROM (
        SELECT id, created_at AS at, 'created' AS action, created_by AS actor FROM keys
        UNION ALL
        SELECT key_id, revoked_at, 'revoked', revoked_by FROM revocations
        UNION ALL
        SELECT id, expires_at, 'expired', 'pitbook' FROM keys
        WHERE expires_at <= now() AND NOT EXISTS (SELECT FROM revocations WHERE key_id = id AND revoked_at < expires_at)
    ) AS changes JOIN keys USING (id)
    UNION ALL
    SELECT at, action, actor, 0, name, roles, tables, properties, id FROM people_log
    UNION ALL
    SELECT ends_at, coalesce(ending, 'session_expired'), coalesce(ended_by, 'pitbook'), 0, name, roles, tables, properties, id
    FROM sessions JOIN people_log USING (id, name) WHERE ends_at <= now()
) AS log
WHERE {{within_reach}} AND (%(name)s::text IS NULL OR name = %(name)s)
ORDER BY at, line OFFSET %(skip)s LIMIT %(limit)s;
