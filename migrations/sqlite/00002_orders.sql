-- +goose Up

-- The only place that holds a customer's phone or e-mail address. The three
-- hashes have no index: only a privacy request reads them, and it would double
-- the time of an import.
CREATE TABLE customers (
    ref        TEXT NOT NULL PRIMARY KEY, -- a keyed hash of the whole contact
    phone_hash BLOB,
    email_hash BLOB,
    id_hash    BLOB,
    sealed     BLOB NOT NULL
); -- with a rowid, rows are appended and only the small index is written at random

-- An import is written in pieces, so that chat is not held up. Its orders stay
-- unseen while it is listed here.
CREATE TABLE unfinished_imports (
    id INTEGER PRIMARY KEY
);

-- Of several rows with one number, the highest id counts.
CREATE TABLE orders (
    id        INTEGER PRIMARY KEY,
    agent_id  TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
    core      TEXT NOT NULL,
    number    TEXT NOT NULL,
    import_id INTEGER NOT NULL,
    sample    BOOLEAN NOT NULL,
    owners    TEXT NOT NULL, -- customers.ref, separated by spaces
    body      TEXT NOT NULL
);
CREATE INDEX orders_by_core ON orders (agent_id, core);
CREATE INDEX orders_by_import ON orders (import_id);

-- orders.owners once more, to find a contact's orders by.
CREATE TABLE order_owners (
    order_id INTEGER NOT NULL REFERENCES orders ON DELETE CASCADE,
    ref      TEXT NOT NULL,
    PRIMARY KEY (order_id, ref)
) WITHOUT ROWID;
CREATE INDEX order_owners_by_ref ON order_owners (ref);

-- Wrong guesses at who owns an order.
CREATE TABLE order_guesses (
    target     TEXT NOT NULL,
    created_at DATETIME NOT NULL
);
CREATE INDEX order_guesses_by_target ON order_guesses (target, created_at);
