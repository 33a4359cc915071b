-- name: create_person
-- Add a person, of whose password only the hash is kept.
INSERT INTO people (name, folded_name, password_hash, roles, tables, properties, created_by)
VALUES (%(name)s, %(folded_name)s, %(password_hash)s, %(roles)s, %(tables)s, %(properties)s, %(by)s);

-- name: people
-- People by name, or just one of them.
SELECT name, roles, tables, properties, disabled, created_at, created_by FROM people
WHERE name > %(after)s AND (%(name)s::text IS NULL OR name = %(name)s) AND {{within_reach}}
ORDER BY name LIMIT %(limit)s;

-- name: person_like
-- The person whose name is this one, in any case.
SELECT name, password_hash FROM people WHERE folded_name = %(folded_name)s;

-- name: set_rights
-- Change what a person may do.
UPDATE people SET roles = %(roles)s, tables = %(tables)s, properties = %(properties)s WHERE name = %(name)s;

-- name: set_password
-- Change a person's password.
UPDATE people SET password_hash = %(password_hash)s WHERE name = %(name)s;

-- name: set_disabled
-- Stop a person, or let them back.
UPDATE people SET disabled = %(disabled)s WHERE name = %(name)s;

-- name: log_person
-- Note what has happened to a person. For a name that nobody has, it does nothing.
INSERT INTO people_log (action, actor, name, roles, tables, properties)
SELECT %(action)s, %(by)s, name, roles, tables, properties FROM people WHERE name = %(name)s
RETURNING id;

-- name: count_password_attempt
-- Count a try at a name, and say how many there have been and for how many seconds more they count.
INSERT INTO password_attempts VALUES (%(name_digest)s, 1, now() + %(window)s)
ON CONFLICT (name_digest) DO UPDATE SET attempts = password_attempts.attempts + 1
RETURNING attempts, ceil(extract(epoch FROM ends_at - now()))::integer AS seconds_left;

-- name: forget_old_password_attempts
-- Those that count no more. One that another is forgetting is left to them.
DELETE FROM password_attempts
WHERE name_digest IN (SELECT name_digest FROM password_attempts WHERE ends_at <= now() FOR UPDATE SKIP LOCKED);

-- name: forget_password_attempts
-- Those at one name.
DELETE FROM password_attempts WHERE name_digest = %(name_digest)s;

-- name: hold_person_with_password
-- Whether the person may still sign in by this password. A change to them waits for the transaction's end.
SELECT true FROM people WHERE name = %(name)s AND password_hash = %(password_hash)s AND NOT disabled FOR NO KEY UPDATE;

-- name: begin_session
-- Add a session, of whose token only the hash is kept.
INSERT INTO sessions (id, digest, name, ends_at, expires_at)
VALUES (%(id)s, %(digest)s, %(name)s, now() + %(idle)s, now() + %(longest)s)
RETURNING expires_at;

-- name: holder_of_session
-- Who holds a live session, and whether a minute has passed since its use was last noted.
SELECT json_build_array(
    {{rights_and_books people}}, id, least(now() + %(idle)s::interval, expires_at) > ends_at + interval '1 minute')
FROM sessions JOIN people USING (name)
WHERE digest = decode(%(digest)s, 'hex') AND ending IS NULL AND ends_at > now();

-- name: prolong_session
-- Note that a session is in use.
UPDATE sessions SET ends_at = least(now() + %(idle)s, expires_at) WHERE id = %(id)s AND ending IS NULL;

-- name: end_sessions
-- End a person's live sessions, or just one of them.
UPDATE sessions SET ends_at = clock_timestamp(), ending = %(ending)s, ended_by = %(by)s
WHERE name = %(name)s AND (%(id)s::bigint IS NULL OR id = %(id)s) AND ending IS NULL AND ends_at > now();

-- name: nobody_administers
-- Whether there is no person yet, and no live key that could add one.
SELECT NOT EXISTS (SELECT FROM people) AND NOT EXISTS (SELECT FROM keys WHERE 'admin' = ANY(roles) AND {{key_is_live}});

-- name: set_welcome_link
-- Make the link, in place of any before it.
INSERT INTO welcome_link (digest, expires_at) VALUES (%(digest)s, now() + %(lasts)s)
ON CONFLICT (only_row) DO UPDATE SET digest = excluded.digest, expires_at = excluded.expires_at;

-- name: use_welcome_link
-- Use up the link, if it is this one and has not expired.
DELETE FROM welcome_link WHERE digest = %(digest)s AND expires_at > now() RETURNING true;
