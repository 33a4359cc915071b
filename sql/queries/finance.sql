-- name: latest_finance_setting
-- The number of a property's last setting.
SELECT coalesce(max(number), 0) FROM finance_settings WHERE property = %(property)s;

-- name: store_finance_setting
-- Add the next of a property's settings.
INSERT INTO finance_settings (property, setting) VALUES (%(property)s, %(setting)s);

-- name: finance_settings
-- A page of the settings of a property's months, up to one.
SELECT setting FROM finance_settings
WHERE property = %(property)s AND number > %(after)s AND setting ->> 'month' <= %(month)s COLLATE "C"
    AND (%(sort)s::text IS NULL OR setting ->> 'sort' = %(sort)s)
ORDER BY number LIMIT %(limit)s;
