-- name: dealer_of
-- The dealer of a row's entry, without any invisible characters that format 1 stored.
SELECT coalesce(plain, dealer) AS dealer, at FROM entries LEFT JOIN spellings ON stored = dealer
WHERE (table_id, seq) = ($row.table_id, $row.seq);

-- name: dealers_play
-- The figures of some booked days, by table and dealer.
SELECT table_id, dealer, {{play_sums}}
FROM figures f, LATERAL ({{dealer_of f}}) AS e
WHERE table_id = ANY(%(tables)s) AND booked_day BETWEEN %(first)s AND %(last)s
GROUP BY table_id, dealer;

-- name: dealers_mispay_counts
-- The hands and misdeals with a mispay that were booked on those days, less those whose void was.
SELECT table_id, coalesce(plain, dealer) AS dealer, sum(sign) AS mispays
FROM entries e LEFT JOIN spellings ON stored = dealer,
    LATERAL (VALUES (1, booked_day), (-1, ({{day_of_void e}}))) AS booked (sign, day)
WHERE 'mispay' = ANY(flags) AND table_id = ANY(%(tables)s) AND day BETWEEN %(first)s AND %(last)s
GROUP BY 1, 2;

-- name: dealers_stakes
-- What was staked against the house on those days, by table, dealer, rules, bet and stake.
SELECT table_id, dealer, rules_version, bet, stake_type, sum(action) AS action
FROM wagers w, LATERAL ({{dealer_of w}}) AS e
WHERE table_id = ANY(%(tables)s) AND booked_day BETWEEN %(first)s AND %(last)s AND against_house
GROUP BY table_id, dealer, rules_version, bet, stake_type HAVING sum(action) <> 0;

-- name: dealers_pace
-- The hands that followed one of the same dealer's without a break, and the time that they took. A void that was
-- booked after these days does not count, so that a locked period's pace never changes.
SELECT table_id, dealer, count(*) AS hands, sum(took) AS time FROM (
    SELECT table_id, dealer, lag(dealer) OVER in_turn AS dealer_before, at - lag(at) OVER in_turn AS took
    FROM figures f, LATERAL ({{dealer_of f}}) AS e
    WHERE table_id = ANY(%(tables)s) AND booked_day BETWEEN %(first)s AND %(last)s AND hands = 1
        AND coalesce(({{day_of_void f}}) > %(last)s, true)
    WINDOW in_turn AS (PARTITION BY table_id ORDER BY at, seq)
) AS spaced
WHERE dealer IS NOT DISTINCT FROM dealer_before AND took <= %(longest_pause)s
GROUP BY table_id, dealer;
