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
