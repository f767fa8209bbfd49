-- +goose Up

-- Facts about the installation itself: the sealed data key, and what has been set up.
CREATE TABLE installation (
    name  TEXT PRIMARY KEY,
    value BLOB NOT NULL
);

CREATE TABLE api_keys (
    id              TEXT PRIMARY KEY,
    digest          BLOB NOT NULL UNIQUE,
    name            TEXT NOT NULL,
    hint            TEXT NOT NULL,
    scopes          TEXT NOT NULL,
    agents          TEXT,
    purpose         TEXT NOT NULL,
    rate_per_minute INTEGER NOT NULL,
    model_limits    TEXT NOT NULL, -- JSON
    created_at      DATETIME NOT NULL,
    revoked_at      DATETIME
);

CREATE TABLE agents (
    id              TEXT PRIMARY KEY,
    version         INTEGER NOT NULL,
    identity_secret BLOB -- sealed
);

CREATE TABLE agent_revisions (
    agent_id   TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
    version    INTEGER NOT NULL,
    author     TEXT NOT NULL,
    summary    TEXT NOT NULL,
    created_at DATETIME NOT NULL,
    PRIMARY KEY (agent_id, version)
);

-- An agent's settings, intents, FAQs and tools. A row is never rewritten: it
-- belongs to the versions from `since` up to, but not including, `until`.
CREATE TABLE agent_items (
    agent_id    TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
    kind        TEXT NOT NULL,
    name        TEXT NOT NULL,
    since       INTEGER NOT NULL,
    until       INTEGER,
    body        TEXT NOT NULL,
    credentials BLOB, -- sealed
    PRIMARY KEY (agent_id, kind, name, since)
);

-- Trained models, by a fingerprint of what they were trained on. Only a cache.
CREATE TABLE models (
    fingerprint TEXT PRIMARY KEY,
    created_at  DATETIME NOT NULL,
    data        BLOB NOT NULL
);
