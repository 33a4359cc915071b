-- name: latest_finance_setting
-- The number of a property's last setting.
SELECT coalesce(max(number), 0) FROM finance_settings WHERE property = %(property)s;

-- name: store_finance_setting
-- Add the next of a property's settings.
INSERT INTO finance_settings (property, setting) VALUES (%(property)s, %(setting)s);

-- name: finance_settings
-- A page of the settings of a property's months, up to one.
SELECT setting FROM finance_settings
WHERE property = %(property)s AND number > %(after)s AND coalesce(setting ->> 'month', '') <= %(month)s COLLATE "C"
    AND (%(sort)s::text IS NULL OR setting ->> 'sort' = %(sort)s)
ORDER BY number LIMIT %(limit)s;

-- name: last_sealed_months
-- The months that a property's furthest lock has sealed, unless that is of format 1.
SELECT through, finance -> 'months' AS months FROM locks WHERE property = %(property)s AND finance IS NOT NULL
ORDER BY through DESC LIMIT 1;

-- name: accounts_by_month
-- What some days added to some accounts of each book.
SELECT table_id, account, date_trunc('month', booked_day::timestamp)::date AS month, sum(debit - credit) AS amount
FROM balances
WHERE table_id = ANY(%(books)s) AND account = ANY(%(accounts)s)
    AND booked_day BETWEEN %(first)s AND %(last)s AND booked_day IN (SELECT unnest(%(days)s::date[]))
GROUP BY 1, 2, 3 HAVING sum(debit - credit) <> 0;

-- name: markers_brought_forward
-- The markers that came from an earlier system on some days.
SELECT table_id, booked_day, sum(p.amount) AS amount
FROM balances b JOIN postings p USING (table_id, booked_day)
WHERE table_id = ANY(%(books)s) AND booked_day IN (SELECT unnest(%(days)s::date[]))
    AND b.account = 'brought_forward' AND p.account = 'markers'
    AND EXISTS (SELECT FROM postings o WHERE (o.table_id, o.seq, o.account) = (p.table_id, p.seq, 'brought_forward'))
GROUP BY 1, 2;
