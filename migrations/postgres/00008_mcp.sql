-- +goose Up

CREATE TABLE upstreams (
    name     TEXT COLLATE "C" PRIMARY KEY,
    settings TEXT COLLATE "C" NOT NULL,
    sealed   BYTEA NOT NULL
);

CREATE TABLE run_events (
    id     BIGINT PRIMARY KEY,
    run_id BIGINT NOT NULL,
    body   TEXT COLLATE "C" NOT NULL
);
CREATE INDEX run_events_by_run ON run_events (run_id, id);

CREATE TABLE open_runs (
    session    BYTEA NOT NULL,
    label      BYTEA NOT NULL,
    run_id     BIGINT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (session, label)
);

CREATE TABLE handovers (
    digest     BYTEA PRIMARY KEY,
    expires_at TIMESTAMPTZ NOT NULL,
    sealed     BYTEA NOT NULL
);
