-- +goose Up

CREATE TABLE calls (
    id              BIGINT PRIMARY KEY,
    agent_id        TEXT COLLATE "C" NOT NULL,
    principal       TEXT COLLATE "C" NOT NULL,
    run_id          BIGINT NOT NULL,
    step            BIGINT,
    conversation_id TEXT COLLATE "C" NOT NULL,
    verdict         TEXT COLLATE "C" NOT NULL,
    status          TEXT COLLATE "C" NOT NULL,
    due             BIGINT NOT NULL,
    identity        BYTEA,
    body            TEXT COLLATE "C" NOT NULL,
    sealed          BYTEA,
    collected       BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX calls_by_agent ON calls (agent_id, id);
CREATE UNIQUE INDEX calls_by_run ON calls (run_id, step) WHERE run_id <> 0;
CREATE INDEX calls_held ON calls (id) WHERE identity IS NOT NULL;
CREATE INDEX calls_by_identity ON calls (identity, id) WHERE identity IS NOT NULL;
CREATE INDEX calls_waiting ON calls (identity) WHERE due <> 0;
CREATE INDEX calls_by_due ON calls (due) WHERE due <> 0;
CREATE INDEX calls_by_conversation ON calls (conversation_id) WHERE conversation_id <> '';

CREATE TABLE mentions (
    subject  TEXT COLLATE "C" NOT NULL,
    digest   BYTEA NOT NULL,
    kind     TEXT COLLATE "C" NOT NULL,
    agent_id TEXT COLLATE "C" NOT NULL,
    several  BOOLEAN NOT NULL,
    PRIMARY KEY (subject, digest)
);
CREATE INDEX mentions_by_digest ON mentions (digest);

CREATE TABLE receipts (
    sequence BIGINT PRIMARY KEY,
    call_id  BIGINT NOT NULL,
    hash     TEXT COLLATE "C" NOT NULL,
    body     TEXT COLLATE "C" NOT NULL
);
CREATE INDEX receipts_by_call ON receipts (call_id);

CREATE TABLE security_events (
    id        BIGINT PRIMARY KEY,
    type      TEXT COLLATE "C" NOT NULL,
    agent_id  TEXT COLLATE "C" NOT NULL,
    principal TEXT COLLATE "C" NOT NULL,
    run_id    BIGINT NOT NULL,
    call_id   BIGINT NOT NULL,
    detail    TEXT COLLATE "C" NOT NULL
);
CREATE INDEX security_events_by_type ON security_events (type, id);
CREATE INDEX security_events_by_run ON security_events (run_id, id) WHERE run_id <> 0;
CREATE INDEX security_events_by_call ON security_events (call_id) WHERE call_id <> 0;

CREATE TABLE quarantines (
    principal TEXT COLLATE "C" PRIMARY KEY,
    agent_id  TEXT COLLATE "C" NOT NULL,
    reason    TEXT COLLATE "C" NOT NULL,
    since     TIMESTAMPTZ NOT NULL
);

CREATE TABLE quota_counters (
    name TEXT COLLATE "C" PRIMARY KEY,
    used BIGINT NOT NULL,
    ends TIMESTAMPTZ NOT NULL
);

CREATE TABLE plans (
    run_id BIGINT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    sealed BYTEA NOT NULL
);

CREATE TABLE bot_messages (
    id              BIGINT PRIMARY KEY,
    conversation_id TEXT COLLATE "C" NOT NULL,
    text            TEXT COLLATE "C" NOT NULL
);
CREATE INDEX bot_messages_by_conversation ON bot_messages (conversation_id, id);

CREATE TABLE sample_customers (
    agent_id TEXT COLLATE "C" NOT NULL REFERENCES agents ON DELETE CASCADE,
    id       TEXT COLLATE "C" NOT NULL,
    orders   TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (agent_id, id)
);

CREATE TABLE sample_notices (
    id         BIGINT PRIMARY KEY,
    agent_id   TEXT COLLATE "C" NOT NULL REFERENCES agents ON DELETE CASCADE,
    recipients TEXT COLLATE "C" NOT NULL,
    message    TEXT COLLATE "C" NOT NULL
);
