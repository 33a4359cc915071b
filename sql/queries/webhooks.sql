-- name: wanted_by
-- Whether the event `e` is one that the webhook `w` wants, and has yet to queue.
e.id > w.through AND e.type = ANY(w.types) AND (w.property IS NULL OR e.property = w.property);

-- name: webhooks
-- Webhooks without their secrets, each with the time of its oldest event that is not delivered.
SELECT id, url, types, property, created_at, created_by, removed_at, removed_by, failures, retry_at,
    CASE WHEN removed_at IS NULL THEN (SELECT at FROM events WHERE id = coalesce(
        (SELECT min(event) FROM deliveries WHERE webhook = w.id AND due),
        (SELECT min(e.id) FROM events e WHERE {{wanted_by}})
    )) END AS waiting_since
FROM webhooks w WHERE id > %(after)s ORDER BY id LIMIT %(limit)s;

-- name: lock_webhooks
-- Hold off whoever else is adding one.
SELECT pg_advisory_xact_lock(hashtextextended('pitbook webhooks', 0));

-- name: count_webhooks
-- How many stand.
SELECT count(*) FROM webhooks WHERE removed_at IS NULL;

-- name: add_webhook
-- It is sent the events after `through`.
INSERT INTO webhooks (url, types, property, created_by, secret, through)
VALUES (%(url)s, %(types)s, %(property)s, %(by)s, %(secret)s, %(through)s) RETURNING id;

-- name: remove_webhook
-- The row stays, to show where events were sent and who asked for that.
UPDATE webhooks SET removed_at = clock_timestamp(), removed_by = %(by)s, retry_at = NULL WHERE id = %(id)s;

-- name: rotate_webhook_secret
-- The secret until now signs too, for a while.
UPDATE webhooks SET secret = %(secret)s, old_secret = secret, old_secret_end = clock_timestamp() + %(overlap)s
WHERE id = %(id)s;

-- name: try_courier_lock
-- It is held for as long as the connection lasts, and the server ends one that has gone silent.
SELECT pg_try_advisory_lock(hashtextextended('pitbook courier', 0)), set_config('idle_session_timeout', '60s', false);

-- name: webhooks_due
-- Those that may have something to send, and are not waiting to retry.
SELECT id FROM webhooks w
WHERE removed_at IS NULL AND (retry_at IS NULL OR retry_at <= clock_timestamp())
    AND (through < ({{last_event}}) OR EXISTS (SELECT FROM deliveries WHERE webhook = w.id AND due));

-- name: receiver
-- Where a webhook's events go, and the secrets that sign them now.
SELECT url, types, property, through, failures, ({{last_event}}) AS last_event,
    array_remove(ARRAY[secret, CASE WHEN old_secret_end > clock_timestamp() THEN old_secret END], NULL) AS secrets
FROM webhooks WHERE id = %(id)s AND removed_at IS NULL;

-- name: queue_deliveries
-- Make a webhook's next events due. With fewer than `limit` of them it has come as far as `last_event`.
WITH w AS (
    SELECT %(through)s::bigint AS through, %(types)s::text[] AS types, %(property)s::text AS property
), found AS (
    SELECT e.id FROM events e, w WHERE {{wanted_by}} AND e.id <= %(last_event)s ORDER BY e.id LIMIT %(limit)s
), moved AS (
    UPDATE webhooks SET through = (SELECT CASE count(*) WHEN %(limit)s THEN max(id) ELSE %(last_event)s END FROM found)
    WHERE id = %(id)s AND through = %(through)s RETURNING id
)
INSERT INTO deliveries (webhook, event) SELECT moved.id, found.id FROM moved, found;

-- name: events_due
-- A webhook's next events to send.
SELECT {{event_columns}}
FROM (SELECT event FROM deliveries WHERE webhook = %(id)s AND due ORDER BY event LIMIT %(limit)s) AS d
    JOIN events e ON e.id = d.event
ORDER BY e.id;

-- name: note_attempts
-- What came of some deliveries. `retry_in` is null unless the last of them failed.
WITH noted AS (
    UPDATE deliveries d SET due = a.error IS NOT NULL, attempts = attempts + 1, attempted_at = clock_timestamp(),
        answer = a.answer, error = a.error
    FROM unnest(%(events)s::bigint[], %(answers)s::smallint[], %(errors)s::text[]) AS a (event, answer, error)
    WHERE (d.webhook, d.event) = (%(id)s, a.event) AND d.due
)
UPDATE webhooks SET failures = %(failures)s, retry_at = clock_timestamp() + %(retry_in)s::interval WHERE id = %(id)s;

-- name: deliveries
-- A page of a webhook's deliveries.
SELECT event, (SELECT type FROM events WHERE id = event), due, attempts, attempted_at, answer, error FROM deliveries
WHERE webhook = %(id)s AND event > %(after)s AND (%(due)s::boolean IS NULL OR due = %(due)s)
ORDER BY event LIMIT %(limit)s;

-- name: retry_now
-- Stop waiting to retry.
UPDATE webhooks SET retry_at = NULL WHERE id = %(id)s;

-- name: resend
-- Make one delivery due again, and with `onward` all later ones. It says how many.
WITH again AS (
    UPDATE deliveries SET due = true WHERE webhook = %(id)s AND (event = %(event)s OR %(onward)s AND event > %(event)s)
    RETURNING event
)
SELECT count(*) FROM again;

-- name: forget_deliveries
-- Drop some of those that succeeded long ago.
DELETE FROM deliveries WHERE (webhook, event) IN (
    SELECT webhook, event FROM deliveries WHERE NOT due AND attempted_at < now() - %(kept)s LIMIT %(limit)s
);
