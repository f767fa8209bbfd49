-- +goose Up

CREATE TABLE users (
    id            TEXT COLLATE "C" PRIMARY KEY,
    name          TEXT COLLATE "C" NOT NULL,
    email         TEXT COLLATE "C" NOT NULL UNIQUE,
    role          TEXT COLLATE "C" NOT NULL,
    password_hash TEXT COLLATE "C" NOT NULL,
    created_at    TIMESTAMPTZ NOT NULL
);

CREATE TABLE sessions (
    digest     BYTEA PRIMARY KEY,
    user_id    TEXT COLLATE "C" NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user_id);

CREATE TABLE setup_tokens (
    digest     BYTEA PRIMARY KEY,
    expires_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE audit_entries (
    id        BIGINT PRIMARY KEY,
    actor_id  TEXT COLLATE "C" NOT NULL,
    actor     TEXT COLLATE "C" NOT NULL,
    operation TEXT COLLATE "C" NOT NULL,
    method    TEXT COLLATE "C" NOT NULL,
    path      TEXT COLLATE "C" NOT NULL,
    agent_id  TEXT COLLATE "C" NOT NULL,
    summary   TEXT COLLATE "C" NOT NULL
);

CREATE TABLE tallies (
    measure  TEXT COLLATE "C" NOT NULL,
    span     BIGINT NOT NULL,
    start    BIGINT NOT NULL,
    agent_id TEXT COLLATE "C" NOT NULL,
    name     TEXT COLLATE "C" NOT NULL,
    count    BIGINT NOT NULL,
    PRIMARY KEY (measure, span, start, agent_id, name)
);

CREATE TABLE fresh_tallies (
    id   BIGINT PRIMARY KEY,
    body TEXT COLLATE "C" NOT NULL
);

CREATE INDEX runs_by_test ON runs (test, id) WHERE test;
CREATE INDEX ratings_unhelpful ON ratings (run_id) WHERE NOT helpful;

CREATE TABLE reviews (
    agent_id TEXT COLLATE "C" NOT NULL REFERENCES agents ON DELETE CASCADE,
    digest   BYTEA NOT NULL,
    through  BIGINT NOT NULL,
    PRIMARY KEY (agent_id, digest)
);
