-- Seals and verification

-- `text` is what was signed. The columns before it repeat parts of it, to find a seal by.
CREATE TABLE seals (
    property  text COLLATE "C" NOT NULL REFERENCES properties,
    number    integer NOT NULL CHECK (number > 0),
    day       date,
    revision  integer,
    period    text COLLATE "C",
    key_id    text NOT NULL,
    sealed_at timestamptz NOT NULL,
    text      text NOT NULL,
    signature text NOT NULL,
    PRIMARY KEY (property, number),
    UNIQUE (property, day, revision),
    UNIQUE (property, period),
    CHECK ((day IS NULL) = (revision IS NULL) AND (day IS NULL) <> (period IS NULL))
);
CALL make_append_only('seals');

-- The workers' latest verification of each table. The last that found no fault left `checkpoint`, the table's state,
-- and `last_seal`, which is where the next one starts.
CREATE TABLE verifications (
    table_id    text COLLATE "C" PRIMARY KEY,
    verified_at timestamptz NOT NULL,
    through     bigint NOT NULL,
    entries     bigint NOT NULL,
    faults      jsonb NOT NULL,
    last_seal   integer,
    checkpoint  text
);
