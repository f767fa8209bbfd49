-- +goose Up

CREATE TABLE customers (
    ref        TEXT COLLATE "C" PRIMARY KEY,
    phone_hash BYTEA,
    email_hash BYTEA,
    id_hash    BYTEA,
    sealed     BYTEA NOT NULL
);

CREATE TABLE unfinished_imports (
    id BIGINT PRIMARY KEY
);

CREATE TABLE orders (
    id        BIGINT PRIMARY KEY,
    agent_id  TEXT COLLATE "C" NOT NULL REFERENCES agents ON DELETE CASCADE,
    core      TEXT COLLATE "C" NOT NULL,
    number    TEXT COLLATE "C" NOT NULL,
    import_id BIGINT NOT NULL,
    sample    BOOLEAN NOT NULL,
    owners    TEXT COLLATE "C" NOT NULL,
    body      TEXT COLLATE "C" NOT NULL
);
CREATE INDEX orders_by_core ON orders (agent_id, core);
CREATE INDEX orders_by_import ON orders (import_id, id);


CREATE TABLE order_owners (
    order_id BIGINT NOT NULL REFERENCES orders ON DELETE CASCADE,
    ref      TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (order_id, ref)
);
CREATE INDEX order_owners_by_ref ON order_owners (ref);

CREATE TABLE order_guesses (
    target     TEXT COLLATE "C" NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX order_guesses_by_target ON order_guesses (target, created_at);
