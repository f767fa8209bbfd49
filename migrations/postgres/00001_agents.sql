-- +goose Up

CREATE TABLE installation (
    name  TEXT COLLATE "C" PRIMARY KEY,
    value BYTEA NOT NULL
);

CREATE TABLE api_keys (
    id              TEXT COLLATE "C" PRIMARY KEY,
    digest          BYTEA NOT NULL UNIQUE,
    name            TEXT COLLATE "C" NOT NULL,
    hint            TEXT COLLATE "C" NOT NULL,
    scopes          TEXT COLLATE "C" NOT NULL,
    agents          TEXT COLLATE "C",
    purpose         TEXT COLLATE "C" NOT NULL,
    rate_per_minute BIGINT NOT NULL,
    model_limits    TEXT COLLATE "C" NOT NULL,
    created_at      TIMESTAMPTZ NOT NULL,
    revoked_at      TIMESTAMPTZ
);

CREATE TABLE agents (
    id              TEXT COLLATE "C" PRIMARY KEY,
    version         BIGINT NOT NULL,
    identity_secret BYTEA
);

CREATE TABLE agent_revisions (
    agent_id   TEXT COLLATE "C" NOT NULL REFERENCES agents ON DELETE CASCADE,
    version    BIGINT NOT NULL,
    author     TEXT COLLATE "C" NOT NULL,
    summary    TEXT COLLATE "C" NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (agent_id, version)
);

CREATE TABLE agent_items (
    agent_id    TEXT COLLATE "C" NOT NULL REFERENCES agents ON DELETE CASCADE,
    kind        TEXT COLLATE "C" NOT NULL,
    name        TEXT COLLATE "C" NOT NULL,
    since       BIGINT NOT NULL,
    until       BIGINT,
    body        TEXT COLLATE "C" NOT NULL,
    credentials BYTEA,
    PRIMARY KEY (agent_id, kind, name, since)
);

CREATE TABLE models (
    fingerprint TEXT COLLATE "C" PRIMARY KEY,
    created_at  TIMESTAMPTZ NOT NULL,
    data        BYTEA NOT NULL
);
