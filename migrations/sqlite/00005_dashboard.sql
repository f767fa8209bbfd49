-- +goose Up

CREATE TABLE users (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    email         TEXT NOT NULL UNIQUE, -- in lower case
    role          TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    created_at    DATETIME NOT NULL
);

CREATE TABLE sessions (
    digest     BLOB PRIMARY KEY,
    user_id    TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at DATETIME NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user_id);

-- The link that makes the first admin: one row, or one for each server.
CREATE TABLE setup_tokens (
    digest     BLOB PRIMARY KEY,
    expires_at DATETIME NOT NULL
);

-- Who changed what through the API. The id says when.
CREATE TABLE audit_entries (
    id        INTEGER PRIMARY KEY,
    actor_id  TEXT NOT NULL,
    actor     TEXT NOT NULL,
    operation TEXT NOT NULL,
    method    TEXT NOT NULL,
    path      TEXT NOT NULL,
    agent_id  TEXT NOT NULL,
    summary   TEXT NOT NULL
);

-- The overview's counts, each kept by the quarter hour, the hour and the UTC day.
CREATE TABLE tallies (
    measure  TEXT NOT NULL,
    span     INTEGER NOT NULL, -- seconds
    start    INTEGER NOT NULL, -- Unix time
    agent_id TEXT NOT NULL,
    name     TEXT NOT NULL,
    count    INTEGER NOT NULL,
    PRIMARY KEY (measure, span, start, agent_id, name)
) WITHOUT ROWID;
-- What each commit of turns adds to the tallies, until it is rolled up into them.
CREATE TABLE fresh_tallies (
    id   INTEGER PRIMARY KEY,
    body TEXT NOT NULL -- JSON
);

CREATE INDEX runs_by_test ON runs (test) WHERE test;
CREATE INDEX ratings_unhelpful ON ratings (run_id) WHERE NOT helpful;

-- Messages that were taught or dismissed: their runs up to `through` need no more review.
CREATE TABLE reviews (
    agent_id TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
    digest   BLOB NOT NULL,
    through  INTEGER NOT NULL,
    PRIMARY KEY (agent_id, digest)
) WITHOUT ROWID;
