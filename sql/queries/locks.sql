-- name: lock_books
-- Take the rows of a property's books, always in the same order.
SELECT id FROM tables WHERE property = %(property)s ORDER BY id FOR NO KEY UPDATE;

-- name: uncounted_shifts
-- The shifts up to a day whose closer or count is missing.
SELECT c.table_id, c.shift, c.booked_day AS day
FROM counts c JOIN tables t ON t.id = c.table_id
WHERE t.property = %(property)s AND c.booked_day <= %(last)s
GROUP BY c.table_id, c.shift, c.booked_day HAVING sum(c.uncounted_shifts) > 0
ORDER BY c.table_id, c.shift;

-- name: store_lock
-- Note that a period, and all before it, is locked.
INSERT INTO locks VALUES (%(property)s, %(period)s, %(through)s, %(locked_at)s, %(locked_by)s);

-- name: locks
-- A property's locks in the order that they were made.
SELECT property, period, through, locked_at, locked_by FROM locks
WHERE property = %(property)s ORDER BY locked_at, period;
