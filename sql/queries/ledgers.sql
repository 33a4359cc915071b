-- name: trial_balance
-- Each account's balance before a period, and its debits and credits within it.
SELECT b.table_id, b.account,
    coalesce(sum(b.debit - b.credit) FILTER (WHERE b.booked_day < %(first)s), 0) AS opening,
    coalesce(sum(b.debit) FILTER (WHERE b.booked_day >= %(first)s), 0) AS debit,
    coalesce(sum(b.credit) FILTER (WHERE b.booked_day >= %(first)s), 0) AS credit
FROM unnest(%(tables)s::text[], %(seqs)s::bigint[]) AS c (table_id, seq), LATERAL (
    SELECT table_id, account, booked_day, debit, credit FROM balances WHERE table_id = c.table_id
    UNION ALL  -- Less whatever came after the given entry.
    SELECT table_id, account, booked_day, -greatest(amount, 0), -greatest(-amount, 0)
    FROM postings WHERE table_id = c.table_id AND seq > c.seq
) AS b
WHERE b.booked_day <= %(last)s
GROUP BY b.table_id, b.account;

-- name: entries_of_shoes
-- The entries `e` of some shoes of one table, found a shoe at a time.
unnest(%(shoes)s::integer[]) AS asked (shoe),
    LATERAL (SELECT table_id, seq, shoe FROM entries WHERE table_id = %(table)s AND shoe = asked.shoe OFFSET 0) AS e;

-- name: shoe_figures
-- The figures of play of some shoes of one table.
SELECT e.shoe, {{play_sums}}
FROM {{entries_of_shoes}}, LATERAL (SELECT * FROM figures WHERE (table_id, seq) = (e.table_id, e.seq) OFFSET 0) AS f
GROUP BY e.shoe;

-- name: shoe_wagers
-- The stakes against the house in some shoes of one table, by rules, bet and stake.
SELECT e.shoe, w.rules_version, w.bet, w.stake_type, sum(w.action) AS action
FROM {{entries_of_shoes}}, LATERAL ({{wagers_of e}}) AS w
WHERE w.against_house
GROUP BY e.shoe, w.rules_version, w.bet, w.stake_type;

-- name: shoe_hands
-- A shoe's hands by number, without those that were voided.
SELECT j.text, {{corrections_of e}} FROM entries e JOIN journal j USING (table_id, seq)
WHERE e.table_id = %(table)s AND e.shoe = %(shoe)s AND e.kind = 'hand'
    AND NOT EXISTS ({{void_of e}})
ORDER BY e.number LIMIT %(limit)s;
