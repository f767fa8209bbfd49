-- +goose Up

-- MCP servers that are reached over HTTP. Those run as commands are never stored.
CREATE TABLE upstreams (
    name     TEXT PRIMARY KEY,
    settings TEXT NOT NULL,
    sealed   BLOB NOT NULL -- headers, the OAuth client's secret and its tokens
);

-- What happened in a run, besides its calls.
CREATE TABLE run_events (
    id     INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL,
    body   TEXT NOT NULL -- JSON, masked
);
CREATE INDEX run_events_by_run ON run_events (run_id);

-- The runs of MCP clients that are under way.
CREATE TABLE open_runs (
    session    BLOB NOT NULL, -- a keyed hash of the agent, the key and any session
    label      BLOB NOT NULL, -- a keyed hash too
    run_id     INTEGER NOT NULL,
    expires_at DATETIME NOT NULL,
    PRIMARY KEY (session, label)
);

-- What one request leaves for a later one, which another server may get.
CREATE TABLE handovers (
    digest     BLOB PRIMARY KEY,
    expires_at DATETIME NOT NULL,
    sealed     BLOB NOT NULL
);
