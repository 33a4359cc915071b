-- name: begin
-- Start a transaction.
BEGIN;

-- name: commit
-- End it.
COMMIT;

-- name: plan_by_keys
-- Until the transaction ends, find rows by an index, and plan without looking at the values asked for. Statistics take a
-- new table, patron or day to have no rows, and a plan that was made for an empty relation is kept as that grows.
SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true),
    set_config('enable_bitmapscan', 'off', true);

-- name: lock_book
-- Wait for the book's other writers. Its state is read by a later statement, which sees what they committed.
SELECT id FROM tables WHERE id = %(table)s FOR NO KEY UPDATE;

-- name: lock_free_books
-- Take those of the books in `asked` that no other writer holds, and list them. Any other lock, such as on a day's
-- mark, is then waited for only briefly, since all of these books wait with it.
SELECT json_agg(id), set_config('lock_timeout', '100ms', true) FROM (
    SELECT id FROM tables WHERE id = ANY(ARRAY(SELECT json_object_keys(%(asked)s::json))) FOR NO KEY UPDATE SKIP LOCKED
) AS free;

-- name: book_states
-- All that most writes need of each book in `asked`, with the entries that already have any of its idempotency keys.
SELECT json_object_agg(t.id, json_build_object(
    'setup', t.setup::text, 'head', t.head, 'now', clock_timestamp(), 'migrated_to', ({{latest_migration}}),
    'opens_on', (SELECT opens_on FROM properties WHERE id = t.property),
    'tabs', (SELECT json_agg(json_build_array(patron, seat, balance)) FROM ({{tabs_of t}}) AS first),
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
        FROM json_array_elements_text(%(asked)s::json -> t.id) AS asked (key),
            LATERAL (SELECT key, seq, text FROM journal WHERE table_id = t.id AND key = asked.key OFFSET 0) AS used
    )
))
FROM tables t WHERE t.id = ANY(ARRAY(SELECT json_object_keys(%(asked)s::json)));

-- name: locked_book_states
-- The same under another name, so that the plan that is kept for it is always one that was made by `plan_by_keys`.
{{book_states}};

-- name: append
-- Store entries, their projections and their books' new states.
WITH journaled AS (
    INSERT INTO journal SELECT * FROM json_populate_recordset(NULL::journal, %(journal)s)
), described AS (
    INSERT INTO entries SELECT * FROM json_populate_recordset(NULL::entries, %(entries)s)
), wagered AS (
    INSERT INTO wagers SELECT * FROM json_populate_recordset(NULL::wagers, %(wagers)s)
), figured AS (
    INSERT INTO figures SELECT * FROM json_populate_recordset(NULL::figures, %(figures)s)
), posted AS (
    INSERT INTO postings SELECT * FROM json_populate_recordset(NULL::postings, %(postings)s)
    RETURNING table_id, account, booked_day, amount
), balanced AS (
    INSERT INTO balances
    SELECT table_id, account, booked_day, sum(greatest(amount, 0)), sum(greatest(-amount, 0))
    FROM posted GROUP BY table_id, account, booked_day
    ON CONFLICT (table_id, account, booked_day)
    DO UPDATE SET debit = balances.debit + excluded.debit, credit = balances.credit + excluded.credit
), timed AS (
    INSERT INTO timelines SELECT * FROM json_populate_recordset(NULL::timelines, %(timelines)s)
    ON CONFLICT (table_id, kind, number) DO UPDATE SET starts_at = excluded.starts_at, state = excluded.state
), marked AS (
    INSERT INTO marked_days SELECT * FROM json_populate_recordset(NULL::marked_days, %(marked_days)s)
    ON CONFLICT (table_id, day) DO UPDATE SET seq = excluded.seq
)
UPDATE tables SET head = %(heads)s::jsonb -> id WHERE id = ANY(ARRAY(SELECT jsonb_object_keys(%(heads)s::jsonb)));

-- name: append_counts
-- Store changes to shifts' counted figures, which few entries make.
INSERT INTO counts SELECT * FROM json_populate_recordset(NULL::counts, %(counts)s);

-- name: append_moves
-- Store the entries that a correction moves.
INSERT INTO moves SELECT * FROM json_populate_recordset(NULL::moves, %(moves)s);

-- name: append_reassignments
-- Store who a wager was given to.
INSERT INTO reassignments SELECT * FROM json_populate_recordset(NULL::reassignments, %(reassignments)s);

-- name: append_rounds
-- Store what entries did to rounds.
INSERT INTO rounds SELECT * FROM json_populate_recordset(NULL::rounds, %(rounds)s);

-- name: last_round_step
-- The last thing that happened to a table's round with this id.
SELECT seq, round_seq, status FROM rounds WHERE round = %(round)s AND table_id = %(table)s
ORDER BY {{unindexed_seq}} DESC LIMIT 1;

-- name: shorten_timeline
-- Forget the spans that were taken back.
DELETE FROM timelines WHERE table_id = %(table)s AND kind = %(kind)s AND number > %(count)s;

-- name: store_registers
-- Store the records that changed.
INSERT INTO registers SELECT * FROM json_populate_recordset(NULL::registers, %(registers)s)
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

-- name: tabs_of
-- The first open tabs of the table in a row.
SELECT patron, seat, balance FROM tabs WHERE table_id = $row.id ORDER BY patron, seat LIMIT %(tabs)s;

-- name: first_tabs
-- The same, of a table by its id.
SELECT first.* FROM tables t, LATERAL ({{tabs_of t}}) AS first WHERE t.id = %(table)s;

-- name: patrons_tab
-- One tab, if it is open.
SELECT balance FROM tabs WHERE table_id = %(table)s AND patron = %(patron)s;

-- name: seats_tab
-- The same, of a tab that has no patron.
SELECT balance FROM tabs WHERE table_id = %(table)s AND patron IS NULL AND seat = %(seat)s;

-- name: store_tabs
-- Store the balances of the tabs that changed and are open.
INSERT INTO tabs SELECT * FROM json_populate_recordset(NULL::tabs, %(tabs)s)
ON CONFLICT (table_id, patron, seat) DO UPDATE SET balance = excluded.balance;

-- name: forget_patrons_tab
-- Forget a tab that is settled.
DELETE FROM tabs WHERE table_id = %(table)s AND patron = %(patron)s;

-- name: forget_seats_tab
-- The same, of a tab that has no patron.
DELETE FROM tabs WHERE table_id = %(table)s AND patron IS NULL AND seat = %(seat)s;

-- name: journal_page
-- A table's entries in order, each with the void that reverses it.
SELECT j.seq, j.text, {{corrections_of j}}
FROM journal j
WHERE j.table_id = %(table)s AND j.seq > %(after)s
ORDER BY j.seq LIMIT %(limit)s;

-- name: tab_history
-- One tab's lines, without voids and what they voided. A reassignment goes with its hand.
WITH p AS (
    SELECT * FROM postings WHERE account = 'tab' AND table_id = %(table)s AND patron = %(patron)s
    UNION ALL
    SELECT * FROM postings
    WHERE account = 'tab' AND table_id = %(table)s AND patron IS NULL AND seat = %(seat)s AND %(patron)s::text IS NULL
)
SELECT p.seq, p.amount, e.action, r.hand AS amends
FROM p JOIN entries e USING (table_id, seq) LEFT JOIN reassignments r USING (table_id, seq),
    LATERAL (SELECT p.table_id, coalesce(r.hand, p.seq) AS seq) AS cause
WHERE e.kind <> 'void' AND NOT EXISTS ({{void_of cause}})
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
