-- Stored format 2.

-- Each write of format 1's release names this relation, so one that was left running now writes nothing.
ALTER TABLE day_marks RENAME TO marked_days;
