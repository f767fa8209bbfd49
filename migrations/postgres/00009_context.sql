-- +goose Up

CREATE TABLE context_sources (
    agent_id TEXT COLLATE "C" NOT NULL REFERENCES agents ON DELETE CASCADE,
    name     TEXT COLLATE "C" NOT NULL,
    body     TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (agent_id, name)
);

CREATE TABLE context_decisions (
    id          BIGINT PRIMARY KEY,
    agent_id    TEXT COLLATE "C" NOT NULL,
    principal   TEXT COLLATE "C" NOT NULL,
    run_id      BIGINT NOT NULL,
    permissions TEXT COLLATE "C" NOT NULL,
    body        TEXT COLLATE "C" NOT NULL
);
CREATE INDEX context_decisions_by_run ON context_decisions (run_id, principal, agent_id, id);

CREATE TABLE context_given (
    run_id      BIGINT NOT NULL,
    principal   TEXT COLLATE "C" NOT NULL,
    agent_id    TEXT COLLATE "C" NOT NULL,
    source_id   TEXT COLLATE "C" NOT NULL,
    source_type TEXT COLLATE "C" NOT NULL,
    decision_id BIGINT NOT NULL,
    PRIMARY KEY (run_id, principal, agent_id, source_id)
);

CREATE TABLE reported_runs (
    digest BYTEA PRIMARY KEY,
    run_id BIGINT NOT NULL UNIQUE REFERENCES runs ON DELETE CASCADE
);

CREATE TABLE reported_events (
    id     BIGINT PRIMARY KEY,
    run_id BIGINT NOT NULL REFERENCES runs ON DELETE CASCADE,
    digest BYTEA NOT NULL,
    body   TEXT COLLATE "C" NOT NULL,
    UNIQUE (run_id, digest)
);
