-- name: shoe_blind_hands
-- How many of a shoe's standing hands came without their cards, and when its last was dealt.
SELECT count(*) FILTER (WHERE 'no_cards' = ANY(e.flags)) AS blind, max(e.at) AS last_at
FROM entries e
WHERE e.table_id = %(table)s AND e.shoe = %(shoe)s AND e.kind = 'hand'
    AND NOT EXISTS ({{void_of e}});

-- name: rating_wagers
-- A patron's standing wagers, summed by table, rules, bet and stake. The cagnotte is the banker's to pay.
SELECT w.table_id, w.against_house, w.rules_version, w.bet, w.stake_type, count(*) AS wagers,
    sum(w.action) AS action, sum(w.commission) AS commission, sum(w.net) AS net,
    sum(CASE WHEN w.bet = 'bank'
        THEN (SELECT cagnotte FROM figures f WHERE (f.table_id, f.seq) = (w.table_id, w.seq)) ELSE 0 END) AS cagnotte
FROM ({{standing_wagers}}) AS w
WHERE {{of_patron w}} AND w.gaming_day BETWEEN %(first)s AND %(last)s AND w.table_id = ANY(%(tables)s)
GROUP BY w.table_id, w.against_house, w.rules_version, w.bet, w.stake_type;

-- name: rating_time
-- A patron's standing hands, shoes and time, by currency. A hand lasts until the next, unless a break comes first.
WITH hands AS (
    SELECT DISTINCT t.currency, w.against_house, w.table_id, w.seq, w.at
    FROM ({{standing_wagers}}) AS w
        JOIN unnest(%(tables)s::text[], %(currencies)s::text[]) AS t (table_id, currency) USING (table_id)
    WHERE {{of_patron w}} AND w.gaming_day BETWEEN %(first)s AND %(last)s
), spaced AS (
    SELECT h.currency, h.against_house, h.table_id, e.shoe,
        lead(h.at) OVER (PARTITION BY h.currency, h.against_house ORDER BY h.at) - h.at AS until_next
    FROM hands h JOIN entries e USING (table_id, seq)
)
SELECT currency, against_house, count(*) AS hands, count(DISTINCT (table_id, shoe)) AS shoes,
    sum(CASE WHEN until_next <= %(longest_pause)s THEN until_next ELSE %(last_hand)s END) AS played
FROM spaced GROUP BY currency, against_house;

-- name: long_shot_patrons
-- Patrons by their stakes on the tie and the side bets, among each table's latest wagers, and whether that was all.
WITH latest AS (
    SELECT t.table_id, t.scale, w.*
    FROM unnest(%(tables)s::text[], %(scales)s::bigint[]) AS t (table_id, scale), LATERAL (
        SELECT patron, bet, action FROM wagers
        WHERE table_id = t.table_id AND booked_day BETWEEN %(first)s AND %(last)s
        ORDER BY booked_day DESC LIMIT %(each)s
    ) AS w
)
SELECT
    ARRAY(
        SELECT main FROM (
            SELECT patron, 'infinity'::timestamptz AS known_at, count(*) AS bets, sum(action::numeric / scale) AS staked
            FROM latest WHERE patron IS NOT NULL AND bet NOT IN ('player', 'banker') GROUP BY patron
        ) AS by_id, LATERAL ({{main_id by_id}}) AS gathered (main)
        GROUP BY main HAVING sum(bets) >= %(fewest)s ORDER BY sum(staked) DESC, main LIMIT %(limit)s
    ) AS patrons,
    NOT EXISTS (SELECT FROM latest GROUP BY table_id HAVING count(*) = %(each)s) AS whole;

-- name: long_shot_samples
-- One tie or side bet of a patron's from each shoe, latest first: the largest and, between equals, the middle one.
WITH latest AS (
    SELECT w.table_id, w.seq, w.line, w.at, w.bet, w.action, w.rules_version FROM ({{standing_wagers}}) AS w
    WHERE {{of_patron w}} AND w.gaming_day BETWEEN %(first)s AND %(last)s AND w.table_id = ANY(%(tables)s)
        AND w.bet NOT IN ('player', 'banker')
    ORDER BY w.gaming_day DESC, w.at DESC LIMIT %(wagers)s
), placed AS (
    SELECT w.*, e.shoe, e.number,
        abs(2 * row_number() OVER (equals ORDER BY e.number, w.line) - 1 - count(*) OVER equals) AS off_middle
    FROM latest w JOIN entries e USING (table_id, seq)
    WINDOW equals AS (PARTITION BY w.table_id, e.shoe, w.action)
), sampled AS (
    SELECT DISTINCT ON (table_id, shoe) * FROM placed ORDER BY table_id, shoe, action DESC, off_middle, number, line
)
SELECT table_id, shoe, number, seq, at, bet, action, rules_version FROM sampled
ORDER BY at DESC, table_id, shoe LIMIT %(limit)s;

-- name: cards_before
-- The cards that a shoe had shown before one of its hands: the burn card, and standing hands and misdeals.
SELECT card #>> '{}' AS card
FROM entries e JOIN journal j USING (table_id, seq),
    LATERAL (SELECT j.text::jsonb -> 'body' AS body OFFSET 0) AS parsed,
    jsonb_array_elements(CASE e.kind
        WHEN 'shoe' THEN jsonb_build_array(body -> 'burn')
        WHEN 'misdeal' THEN body -> 'cards'
        ELSE (body #> '{player,cards}') || (body #> '{banker,cards}')
    END) AS card
WHERE e.table_id = %(table)s AND e.shoe = %(shoe)s AND card <> 'null'
    AND (e.kind = 'shoe' OR (e.kind = 'misdeal' AND e.at <= %(at)s) OR (e.kind = 'hand' AND e.number < %(number)s))
    AND NOT EXISTS ({{void_of e}})
LIMIT %(limit)s;
