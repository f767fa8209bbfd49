-- +goose Up

CREATE TABLE webhooks (
    id         TEXT COLLATE "C" PRIMARY KEY,
    settings   TEXT COLLATE "C" NOT NULL,
    secrets    BYTEA NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE webhook_deliveries (
    id              BIGINT PRIMARY KEY,
    endpoint_id     TEXT COLLATE "C" NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    type            TEXT COLLATE "C" NOT NULL,
    status          TEXT COLLATE "C" NOT NULL,
    attempts        BIGINT NOT NULL,
    replays         BIGINT NOT NULL,
    last_status     BIGINT NOT NULL,
    last_error      TEXT COLLATE "C" NOT NULL,
    subject         TEXT COLLATE "C" NOT NULL,
    next_attempt_at TIMESTAMPTZ,
    body            TEXT COLLATE "C" NOT NULL
);
CREATE INDEX webhook_deliveries_by_endpoint ON webhook_deliveries (endpoint_id, id);
CREATE INDEX webhook_deliveries_by_status ON webhook_deliveries (endpoint_id, status, id);
CREATE INDEX webhook_deliveries_by_subject ON webhook_deliveries (subject);
