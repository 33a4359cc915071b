-- name: begin
-- Start a transaction.
BEGIN;

-- name: commit
-- End it.
COMMIT;

-- name: lock_book
-- Wait for the book's other writers. Its state is read by a later statement, which sees what they committed.
SELECT id FROM tables WHERE id = %(table)s FOR NO KEY UPDATE;

-- name: book_state
-- All that most writes need of a book, with the entries that already have any of these idempotency keys.
SELECT json_build_object(
    'setup', t.setup::text, 'head', t.head, 'opens_on', p.opens_on, 'now', clock_timestamp(),
    'migrated_to', ({{latest_migration}}),
    'tabs', (SELECT json_agg(json_build_array(patron, seat, balance)) FROM tabs WHERE table_id = t.id),
    'timelines', (
        SELECT json_object_agg(kind, json_build_array(
            (SELECT state::text FROM timelines s WHERE s.table_id = t.id AND s.kind = kinds.kind
             ORDER BY starts_at DESC, number DESC LIMIT 1),
            (SELECT number FROM timelines s WHERE s.table_id = t.id AND s.kind = kinds.kind
             ORDER BY number DESC LIMIT 1)))
        FROM (VALUES ('rules'), ('shoe'), ('shift')) AS kinds (kind)
    ),
    'recorded', (
        SELECT json_agg(json_build_array(used.key, used.text) ORDER BY used.seq)
        FROM json_array_elements_text(%(keys)s::json) AS asked (key),
            LATERAL (SELECT key, seq, text FROM journal WHERE table_id = t.id AND key = asked.key OFFSET 0) AS used
    )
)
FROM tables t JOIN properties p ON p.id = t.property
WHERE t.id = %(table)s;

-- name: append
-- Store entries, their projections and the table's new state. `base` gives every row its table_id.
WITH journaled AS (
    INSERT INTO journal
    SELECT * FROM json_populate_recordset(json_populate_record(NULL::journal, %(base)s), %(journal)s)
), described AS (
    INSERT INTO entries
    SELECT * FROM json_populate_recordset(json_populate_record(NULL::entries, %(base)s), %(entries)s)
), wagered AS (
    INSERT INTO wagers
    SELECT * FROM json_populate_recordset(json_populate_record(NULL::wagers, %(base)s), %(wagers)s)
), figured AS (
    INSERT INTO figures
    SELECT * FROM json_populate_recordset(json_populate_record(NULL::figures, %(base)s), %(figures)s)
), posted AS (
    INSERT INTO postings
    SELECT * FROM json_populate_recordset(json_populate_record(NULL::postings, %(base)s), %(postings)s)
    RETURNING table_id, account, booked_day, amount
), balanced AS (
    INSERT INTO balances
    SELECT table_id, account, booked_day, sum(greatest(amount, 0)), sum(greatest(-amount, 0))
    FROM posted GROUP BY table_id, account, booked_day
    ON CONFLICT (table_id, account, booked_day)
    DO UPDATE SET debit = balances.debit + excluded.debit, credit = balances.credit + excluded.credit
), timed AS (
    INSERT INTO timelines
    SELECT * FROM json_populate_recordset(json_populate_record(NULL::timelines, %(base)s), %(timelines)s)
    ON CONFLICT (table_id, kind, number) DO UPDATE SET starts_at = excluded.starts_at, state = excluded.state
), marked AS (
    INSERT INTO marked_days
    SELECT * FROM json_populate_recordset(json_populate_record(NULL::marked_days, %(base)s), %(marked_days)s)
    ON CONFLICT (table_id, day) DO UPDATE SET seq = excluded.seq
)
UPDATE tables SET head = %(head)s WHERE id = %(table)s;

-- name: append_counts
-- Store changes to shifts' counted figures, which few entries make.
INSERT INTO counts
SELECT * FROM json_populate_recordset(json_populate_record(NULL::counts, %(base)s), %(counts)s);

-- name: append_moves
-- Store the entries that a correction moves.
INSERT INTO moves
SELECT * FROM json_populate_recordset(json_populate_record(NULL::moves, %(base)s), %(moves)s);

-- name: append_reassignments
-- Store who a wager was given to.
INSERT INTO reassignments
SELECT * FROM json_populate_recordset(json_populate_record(NULL::reassignments, %(base)s), %(reassignments)s);

-- name: append_rounds
-- Store what entries did to rounds.
INSERT INTO rounds
SELECT * FROM json_populate_recordset(json_populate_record(NULL::rounds, %(base)s), %(rounds)s);

-- name: last_round_step
-- The last thing that happened to a table's round with this id.
SELECT seq, round_seq, status FROM rounds WHERE round = %(round)s AND table_id = %(table)s
ORDER BY {{unindexed_seq}} DESC LIMIT 1;

-- name: shorten_timeline
-- Forget the spans that were taken back.
DELETE FROM timelines WHERE table_id = %(table)s AND kind = %(kind)s AND number > %(count)s;

-- name: store_registers
-- Store the records that changed.
INSERT INTO registers
SELECT * FROM json_populate_recordset(json_populate_record(NULL::registers, %(base)s), %(registers)s)
ON CONFLICT (table_id, kind, name) DO UPDATE SET state = excluded.state;

-- name: registered
-- One record of a book's.
SELECT state FROM registers WHERE table_id = %(table)s AND kind = %(kind)s AND name = %(name)s;

-- name: play_between
-- The entries of some kinds in a stretch of time, and their voids.
SELECT (SELECT text FROM journal j WHERE (j.table_id, j.seq) = (e.table_id, e.seq)) FROM entries e
WHERE table_id = %(table)s AND gaming_day BETWEEN %(first)s AND %(last)s AND at >= %(start)s AND at < %(end)s
    AND coalesce((SELECT o.kind FROM journal v JOIN entries o ON (o.table_id, o.seq) = (v.table_id, v.voids)
                  WHERE (v.table_id, v.seq) = (e.table_id, e.seq)), kind) = ANY(%(kinds)s)
ORDER BY gaming_day, at LIMIT %(limit)s;

-- name: store_tabs
-- Store the balances of the tabs that changed, and forget those that are settled.
WITH changed AS (
    SELECT * FROM json_populate_recordset(json_populate_record(NULL::tabs, %(base)s), %(tabs)s)
), settled AS (
    DELETE FROM tabs USING changed
    WHERE changed.balance = 0 AND tabs.table_id = changed.table_id
        AND (tabs.patron, tabs.seat) IS NOT DISTINCT FROM (changed.patron, changed.seat)
)
INSERT INTO tabs SELECT * FROM changed WHERE balance <> 0
ON CONFLICT (table_id, patron, seat) DO UPDATE SET balance = excluded.balance;

-- name: journal_page
-- A table's entries in order, each with the void that reverses it.
SELECT j.seq, j.text, {{corrections_of j}}
FROM journal j
WHERE j.table_id = %(table)s AND j.seq > %(after)s
ORDER BY j.seq LIMIT %(limit)s;

-- name: tab_history
-- One tab's lines, without voids and what they voided. A reassignment goes with its hand.
SELECT p.seq, p.amount, e.action, r.hand AS amends
FROM postings p JOIN entries e USING (table_id, seq) LEFT JOIN reassignments r USING (table_id, seq),
    LATERAL (SELECT p.table_id, coalesce(r.hand, p.seq) AS seq) AS cause
WHERE p.account = 'tab' AND p.table_id = %(table)s AND e.kind <> 'void'
    AND (p.patron = %(patron)s OR (%(patron)s::text IS NULL AND p.patron IS NULL AND p.seat = %(seat)s))
    AND NOT EXISTS ({{void_of cause}})
ORDER BY p.seq;

-- name: spans_by_number
-- A page of a table's rules, shoes or shifts.
SELECT state FROM timelines
WHERE table_id = %(table)s AND kind = %(kind)s AND number > %(after)s
ORDER BY number LIMIT %(limit)s;

-- name: spans_around
-- The rules, shoe or shift that was the last to start by a moment, and the first to start after it.
(SELECT state FROM timelines WHERE table_id = %(table)s AND kind = %(kind)s AND starts_at <= %(moment)s
 ORDER BY starts_at DESC, number DESC LIMIT 1)
UNION ALL
(SELECT state FROM timelines WHERE table_id = %(table)s AND kind = %(kind)s AND starts_at > %(moment)s
 ORDER BY starts_at, number LIMIT 1);

-- name: spans_started_after
-- The rules, shoes or shifts that start after a moment.
SELECT state FROM timelines WHERE table_id = %(table)s AND kind = %(kind)s AND starts_at > %(moment)s;
