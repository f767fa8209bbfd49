-- +goose Up

-- River creates and migrates its own tables, which hold the jobs that send deliveries.

CREATE TABLE webhooks (
    id         TEXT PRIMARY KEY,
    settings   TEXT NOT NULL, -- JSON
    secrets    BLOB NOT NULL, -- sealed
    created_at DATETIME NOT NULL
);

-- The id is a timestamp.
CREATE TABLE webhook_deliveries (
    id              INTEGER PRIMARY KEY,
    endpoint_id     TEXT NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    type            TEXT NOT NULL,
    status          TEXT NOT NULL,
    attempts        INTEGER NOT NULL,
    replays         INTEGER NOT NULL,
    last_status     INTEGER NOT NULL,
    last_error      TEXT NOT NULL,
    subject         TEXT NOT NULL, -- the id of its ticket, conversation or call
    next_attempt_at DATETIME,
    body            TEXT NOT NULL
);
CREATE INDEX webhook_deliveries_by_endpoint ON webhook_deliveries (endpoint_id);
CREATE INDEX webhook_deliveries_by_status ON webhook_deliveries (endpoint_id, status);
CREATE INDEX webhook_deliveries_by_subject ON webhook_deliveries (subject);
