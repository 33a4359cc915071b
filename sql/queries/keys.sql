-- name: actor_of_key
-- The name and rights of a key that is not revoked.
SELECT json_build_array(name, roles, tables) FROM keys
WHERE digest = decode(%(digest)s, 'hex') AND NOT EXISTS (SELECT FROM revocations WHERE key_id = keys.id);

-- name: create_key
-- Add a key, of which only the hash is kept.
INSERT INTO keys (name, digest, roles, tables, created_by)
VALUES (%(name)s, %(digest)s, %(roles)s, %(tables)s, %(by)s)
RETURNING id;

-- name: keys
-- Keys in the order that they were made, revoked ones too.
SELECT id, name, roles, tables, created_at, created_by, revoked_at, revoked_by
FROM keys LEFT JOIN revocations ON key_id = id
WHERE id > %(after)s AND (%(name)s::text IS NULL OR name = %(name)s)
ORDER BY id LIMIT %(limit)s;

-- name: revoke_keys
-- Revoke the live keys of a name, or just one of them.
INSERT INTO revocations (key_id, revoked_by)
SELECT id, %(by)s FROM keys WHERE name = %(name)s AND (%(id)s::integer IS NULL OR id = %(id)s)
ON CONFLICT DO NOTHING
RETURNING key_id;

-- name: key_log
-- Every making and revoking of a key, in order.
SELECT changes.at, changes.action, changes.actor, id AS key_id, name, roles, tables
FROM (
    SELECT id, created_at AS at, 'created' AS action, created_by AS actor FROM keys
    UNION ALL
    SELECT key_id, revoked_at, 'revoked', revoked_by FROM revocations
) AS changes JOIN keys USING (id)
ORDER BY changes.at, id OFFSET %(skip)s LIMIT %(limit)s;
