-- Views for auditors who bring their own tools. Amounts are in major units. Every migration run makes them afresh,
-- so a release may add a view, or a column at a view's end.
CREATE SCHEMA IF NOT EXISTS audit;

CREATE OR REPLACE VIEW audit.tables AS
SELECT id AS table_id, property, setup ->> 'pit' AS pit, setup ->> 'game' AS game,
    setup #>> '{currency,code}' AS currency, ('1e-' || (setup #>> '{currency,digits}'))::numeric AS unit
FROM tables;

-- A move holds from its day on, and so cuts short or overrides every move that was recorded before it.
CREATE OR REPLACE VIEW audit.pits AS
SELECT t.property, t.id AS table_id, stay.pit, stay.first_day, stay.last_day
FROM tables t, LATERAL (
    SELECT pit, from_day AS first_day, coalesce(
        min(from_day) OVER (ORDER BY seq ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) - 1, '9999-12-31') AS last_day
    FROM (
        SELECT 0 AS seq, t.setup ->> 'pit' AS pit, date '0001-01-01' AS from_day
        UNION ALL
        SELECT * FROM jsonb_to_recordset(t.head -> 'changes') AS change (seq bigint, pit text, from_day date)
        WHERE pit IS NOT NULL
    ) AS placed
) AS stay
WHERE stay.first_day <= stay.last_day;

CREATE OR REPLACE VIEW audit.journal AS
SELECT table_id, seq, encode(hash, 'hex') AS hash, text FROM journal;

CREATE OR REPLACE VIEW audit.entries AS
SELECT t.property, table_id, e.seq, e.kind, e.at, e.recorded_at, e.gaming_day, e.booked_day, e.shoe,
    {{shift_of e}} AS shift, e.actor,
    e.dealer, e.flags,
    (SELECT voids FROM journal j WHERE (j.table_id, j.seq) = (e.table_id, e.seq)) AS voids,
    ({{void_of e}}) AS voided_by, ({{day_of_void e}}) AS voided_on
FROM entries e JOIN audit.tables t USING (table_id);

CREATE OR REPLACE VIEW audit.hands AS
SELECT t.property, table_id, seq, e.at, e.gaming_day, e.booked_day, e.shoe, e.number, e.dealer, e.outcome,
    j.text::jsonb #> '{body,player,cards}' AS player_cards, j.text::jsonb #> '{body,banker,cards}' AS banker_cards,
    t.currency, f.handle * t.unit AS handle, (f.gross_win + f.commission_charged) * t.unit AS win,
    f.cagnotte * t.unit AS cagnotte,
    ({{void_of e}}) AS voided_by, ({{day_of_void e}}) AS voided_on
FROM entries e JOIN journal j USING (table_id, seq) JOIN figures f USING (table_id, seq)
    JOIN audit.tables t USING (table_id)
WHERE e.kind = 'hand';

CREATE OR REPLACE VIEW audit.wagers AS
SELECT t.property, table_id, w.seq, w.line, w.sign, w.at, w.gaming_day, w.booked_day, w.patron, w.seat, w.bet,
    w.against_house, t.currency, w.amount * t.unit AS amount, w.action * t.unit AS action,
    w.commission * t.unit AS commission, w.net * t.unit AS net,
    coalesce(w.stake_type, 'cash') AS stake_type
FROM wagers w JOIN audit.tables t USING (table_id);

CREATE OR REPLACE VIEW audit.reassignments AS
SELECT t.property, table_id, seq, r.hand, r.wager, e.gaming_day, e.booked_day, e.actor, was.patron AS from_patron,
    was.seat AS from_seat, r.patron, r.seat
FROM reassignments r JOIN entries e USING (table_id, seq) JOIN wagers was USING (table_id, seq)
    JOIN audit.tables t USING (table_id)
WHERE was.sign = -1;

CREATE OR REPLACE VIEW audit.rounds AS
SELECT t.property, table_id, seq, r.round, e.at, e.gaming_day, e.shoe, {{shift_of e}} AS shift, e.dealer, t.currency,
    body -> 'wagers' AS wagers, (body ->> 'exposure')::numeric AS exposure,
    (SELECT CASE status WHEN 'ended' THEN step.seq END FROM rounds step
     WHERE (step.round, step.table_id, step.round_seq) = (r.round, r.table_id, r.seq)
     ORDER BY {{unindexed_seq}} DESC LIMIT 1) AS ended_by,
    ({{void_of e}}) AS voided_by
FROM rounds r JOIN entries e USING (table_id, seq) JOIN journal j USING (table_id, seq)
    JOIN audit.tables t USING (table_id), jsonb_extract_path(j.text::jsonb, 'body') AS body
WHERE r.seq = r.round_seq;

CREATE OR REPLACE VIEW audit.wager_changes AS
SELECT t.property, table_id, seq, r.round, e.at, e.gaming_day, e.dealer, t.currency, c.*, ({{void_of e}}) AS voided_by
FROM entries e JOIN rounds r USING (table_id, seq) JOIN journal j USING (table_id, seq)
    JOIN audit.tables t USING (table_id), jsonb_to_recordset(j.text::jsonb #> '{body,changes}')
        AS c (patron text, seat integer, bet text, stake_type text, before numeric, after numeric)
WHERE e.flags <> '{}' AND e.flags && '{past_posted,pinched}';

CREATE OR REPLACE VIEW audit.postings AS
SELECT t.property, table_id, p.seq, p.line, p.booked_day, p.account, p.patron, p.seat, t.currency,
    p.amount * t.unit AS amount, p.trip, p.issued_on
FROM postings p JOIN audit.tables t USING (table_id);

CREATE OR REPLACE VIEW audit.figures AS
SELECT t.property, table_id, f.seq, f.booked_day, f.prior_period, {{shift_of f}} AS shift, t.currency, f.hands, f.ties, f.wagers,
    f.voids, f.handle * t.unit AS handle, f.pushes, f.pushed * t.unit AS pushed, f.gross_win * t.unit AS gross_win,
    f.commission_charged * t.unit AS commission_charged, f.commission_collected * t.unit AS commission_collected,
    f.commission_forgiven * t.unit AS commission_forgiven,
    (f.gross_win + f.commission_charged - f.commission_forgiven) * t.unit AS win, f.mispaid * t.unit AS mispaid,
    f.cagnotte * t.unit AS cagnotte {{later_play_columns}}
FROM figures f JOIN audit.tables t USING (table_id);

CREATE OR REPLACE VIEW audit.counts AS
SELECT t.property, table_id, c.seq, c.booked_day, c.prior_period, c.shift, t.currency, c.opener * t.unit AS opener,
    c.closer * t.unit AS closer, c.fills * t.unit AS fills, c.credits * t.unit AS credits, c.drop * t.unit AS drop,
    c.counted_win * t.unit AS counted_win, c.over_short * t.unit AS over_short,
    c.cagnotte_counted * t.unit AS cagnotte_counted, c.uncounted_shifts {{later_counted_columns}}
FROM counts c JOIN audit.tables t USING (table_id);

-- Theoretical win takes each bet's exact edge, which SQL does not have, so it is read from the day's latest revision.
CREATE OR REPLACE VIEW audit.days AS
SELECT property, table_id, booked_day, currency,
    EXISTS (SELECT FROM revisions r WHERE (r.property, r.day) = (parts.property, booked_day)) AND NOT EXISTS (
        SELECT FROM marked_days m JOIN tables t ON t.id = m.table_id
        WHERE (t.property, m.day) = (parts.property, booked_day)
    ) AS closed,
    sum(hands) AS hands, sum(ties) AS ties, sum(wagers) AS wagers, sum(voids) AS voids, sum(handle) AS handle,
    sum(pushes) AS pushes, sum(pushed) AS pushed, sum(gross_win) AS gross_win,
    sum(commission_charged) AS commission_charged, sum(commission_collected) AS commission_collected,
    sum(commission_forgiven) AS commission_forgiven, sum(win) AS win, sum(theoretical_win) AS theoretical_win,
    sum(mispaid) AS mispaid, sum(cagnotte) AS cagnotte, sum(fills) AS fills, sum(credits) AS credits,
    sum(drop) AS drop, sum(counted_win) AS counted_win, sum(over_short) AS over_short,
    sum(cagnotte_counted) AS cagnotte_counted, sum(uncounted_shifts) AS uncounted_shifts
FROM (
    SELECT property, table_id, booked_day, currency, hands, ties, wagers, voids, handle, pushes, pushed, gross_win,
        commission_charged, commission_collected, commission_forgiven, win, mispaid, cagnotte, 0 AS fills,
        0 AS credits, 0 AS drop, 0 AS counted_win, 0 AS over_short, 0 AS cagnotte_counted, 0 AS uncounted_shifts,
        NULL::numeric AS theoretical_win
    FROM audit.figures
    UNION ALL
    SELECT property, table_id, booked_day, currency, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, fills, credits, drop,
        counted_win, over_short, cagnotte_counted, uncounted_shifts, NULL
    FROM audit.counts
    UNION ALL
    SELECT r.property, t.table_id, r.day, t.currency, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        (part #>> '{books,figures,theoretical_win}')::numeric
    FROM revisions r CROSS JOIN jsonb_array_elements(r.text::jsonb -> 'tables') AS part
        JOIN audit.tables t ON t.table_id = part ->> 'table'
    WHERE part ->> 'books' IS NOT NULL
        AND r.revision = (SELECT max(revision) FROM revisions WHERE (property, day) = (r.property, r.day))
) AS parts
GROUP BY property, table_id, booked_day, currency;

CREATE OR REPLACE VIEW audit.movements AS
SELECT t.property, table_id, seq, CASE e.kind WHEN 'void' THEN -1 ELSE 1 END AS sign, e.at, e.recorded_at,
    e.gaming_day, e.booked_day, {{shift_of e}} AS shift, e.action AS type, e.patron,
    (body ->> 'seat')::integer AS seat, (body ->> 'slip')::integer AS slip, e.actor, e.dealer, t.currency, e.amount * t.unit AS amount
FROM entries e JOIN journal j USING (table_id, seq) JOIN audit.tables t USING (table_id),
    coalesce(j.text::jsonb #> '{body,original}', j.text::jsonb -> 'body') AS body
WHERE e.action IS NOT NULL AND coalesce(body ->> 'kind', e.kind) = 'movement';

CREATE OR REPLACE VIEW audit.cage_movements AS
SELECT t.property, table_id, seq, CASE e.kind WHEN 'void' THEN -1 ELSE 1 END AS sign, e.at, e.recorded_at,
    e.gaming_day, e.booked_day, e.action AS type, e.patron, body ->> 'tender' AS tender, body ->> 'reason' AS reason,
    e.actor, t.currency, e.amount * t.unit AS amount
FROM entries e JOIN journal j USING (table_id, seq) JOIN audit.tables t USING (table_id),
    coalesce(j.text::jsonb #> '{body,original}', j.text::jsonb -> 'body') AS body
WHERE t.game IS NULL AND coalesce(body ->> 'kind', e.kind) = 'cage_movement';

CREATE OR REPLACE VIEW audit.tabs AS
SELECT t.property, table_id, patron, seat, t.currency, balance * t.unit AS balance
FROM tabs JOIN audit.tables t USING (table_id);

CREATE OR REPLACE VIEW audit.revisions AS
SELECT property, day, revision, built_at, text FROM revisions;

CREATE OR REPLACE VIEW audit.locks AS
SELECT property, period, l.through, l.locked_at, l.locked_by, s.number AS seal
FROM locks l LEFT JOIN seals s USING (property, period);

CREATE OR REPLACE VIEW audit.seals AS
SELECT property, number, day, revision, period, key_id, sealed_at,
    encode(sha256(convert_to(text, 'UTF8')), 'hex') AS digest, text, signature
FROM seals;

CREATE OR REPLACE VIEW audit.keys AS
SELECT id, name, roles, tables, created_at, created_by, revoked_at, revoked_by, properties, expires_at
FROM keys LEFT JOIN revocations ON key_id = id;

CREATE OR REPLACE VIEW audit.people AS
SELECT name, roles, tables, properties, disabled, created_at, created_by FROM people;

CREATE OR REPLACE VIEW audit.people_log AS
SELECT id, at, action, actor, name, roles, tables, properties FROM people_log;

CREATE OR REPLACE VIEW audit.aliases AS
SELECT id, patron, alias, reason, added_at, added_by, undo_reason, undone_at, undone_by FROM {{aliases_and_undoings}};

CREATE OR REPLACE VIEW audit.patron_ids AS
SELECT known.patron AS id, ({{main_id known}}) AS patron
FROM (
    SELECT alias, 'infinity'::timestamptz FROM ({{aliases_that_stand}}) AS standing
    UNION SELECT stored, 'infinity' FROM spellings
) AS known (patron, known_at);
