-- What the service's role may do. It owns nothing, and can change no row that records the past.
GRANT USAGE ON SCHEMA public TO {role};
GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role};
GRANT INSERT ON properties, tables, keys, revocations, journal, revisions, locks, seals TO {role};
GRANT INSERT ON timelines, tabs, entries, postings, balances, wagers, figures, counts, marked_days TO {role};
GRANT INSERT ON property_settings, finance_settings, groups, group_rates, group_locks TO {role};
GRANT UPDATE (opens_on) ON properties TO {role};
GRANT UPDATE (head) ON tables TO {role};
GRANT UPDATE (starts_at, state), DELETE ON timelines TO {role};
GRANT INSERT ON moves, reassignments, registers TO {role};
GRANT UPDATE (state) ON registers TO {role};
GRANT UPDATE (balance), DELETE ON tabs TO {role};
GRANT UPDATE (debit, credit) ON balances TO {role};
GRANT UPDATE (seq), DELETE ON marked_days TO {role};
GRANT INSERT, UPDATE ON verifications TO {role};
GRANT INSERT ON aliases, undone_aliases TO {role};
