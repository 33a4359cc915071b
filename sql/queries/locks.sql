-- name: lock_books
-- Take the rows of a property's books, always in the same order.
SELECT id FROM tables WHERE property = %(property)s ORDER BY id FOR NO KEY UPDATE;

-- name: uncounted_shifts
-- The shifts of some days whose closer or count is missing.
SELECT c.table_id, c.shift, c.booked_day AS day
FROM counts c JOIN tables t ON t.id = c.table_id
WHERE t.property = %(property)s AND c.booked_day BETWEEN %(first)s AND %(last)s
GROUP BY c.table_id, c.shift, c.booked_day HAVING sum(c.uncounted_shifts) > 0
ORDER BY c.table_id, c.shift;

-- name: store_lock
-- Note that a period, and all before it, is locked.
INSERT INTO locks
VALUES (%(property)s, %(period)s, %(through)s, %(locked_at)s, %(locked_by)s, %(format)s, %(settings_version)s,
    %(finance)s);

-- name: locks
-- A property's locks in the order that they were made, each with the settings that it fixed.
SELECT l.property, l.period, l.through, l.locked_at, l.locked_by, coalesce(l.format, 1) AS format, s.settings
FROM locks l JOIN property_settings s ON (s.property, s.version) = (l.property, coalesce(l.settings_version, 1))
WHERE l.property = %(property)s ORDER BY l.through, l.locked_at, l.period;

-- name: sealed_columns
-- What the seal of a row of `locks` is on, beside its property and period.
$row.through, $row.locked_at, $row.locked_by, $row.format AS lock_format, $row.finance, (
    SELECT jsonb_agg(v.settings ORDER BY v.version) FROM property_settings v
    WHERE v.property = $row.property AND v.version <= $row.settings_version
) AS settings_history;

-- name: lock_to_seal
-- One lock, as verification will read it.
SELECT l.property, l.period, {{sealed_columns l}} FROM locks l WHERE l.property = %(property)s AND l.period = %(period)s;
