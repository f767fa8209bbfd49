-- +goose Up

CREATE TABLE context_sources (
    agent_id TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
    name     TEXT NOT NULL,
    body     TEXT NOT NULL, -- JSON
    PRIMARY KEY (agent_id, name)
);

-- What was selected and withheld. It is kept apart from the run, which its key may read.
CREATE TABLE context_decisions (
    id          INTEGER PRIMARY KEY,
    agent_id    TEXT NOT NULL,
    principal   TEXT NOT NULL,
    run_id      INTEGER NOT NULL, -- 0 outside any run
    permissions TEXT NOT NULL,
    body        TEXT NOT NULL     -- JSON, masked
);
CREATE INDEX context_decisions_by_run ON context_decisions (run_id, principal, agent_id);

-- Each document that a key has been given, once, for policies to read.
CREATE TABLE context_given (
    run_id      INTEGER NOT NULL,
    principal   TEXT NOT NULL,
    agent_id    TEXT NOT NULL,
    source_id   TEXT NOT NULL,
    source_type TEXT NOT NULL,
    decision_id INTEGER NOT NULL, -- the latest that gave it
    PRIMARY KEY (run_id, principal, agent_id, source_id)
);

-- Runs that apps report. The digest is of the agent, the key and the app's name for the run.
CREATE TABLE reported_runs (
    digest BLOB PRIMARY KEY,
    run_id INTEGER NOT NULL UNIQUE REFERENCES runs ON DELETE CASCADE
);

CREATE TABLE reported_events (
    id     INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    digest BLOB NOT NULL, -- of the app's id for the event
    body   TEXT NOT NULL, -- JSON, masked
    UNIQUE (run_id, digest)
);
