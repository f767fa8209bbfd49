-- +goose Up

-- What the gate decided. A call moves on only by an update conditional on its status.
CREATE TABLE calls (
    id              INTEGER PRIMARY KEY,
    agent_id        TEXT NOT NULL,
    principal       TEXT NOT NULL,
    run_id          INTEGER NOT NULL, -- 0 for a call outside any run
    step            INTEGER,
    conversation_id TEXT NOT NULL, -- of a chat or a plan, or ''
    verdict         TEXT NOT NULL,
    status          TEXT NOT NULL,
    due             INTEGER NOT NULL, -- Unix milliseconds, or 0 for a call that waits for nothing
    identity        BLOB,             -- of a held call: a keyed hash of who asks for what
    body            TEXT NOT NULL,    -- JSON, masked
    sealed          BLOB,             -- the salt of its hashes, and a held call's real arguments
    collected       BOOLEAN NOT NULL DEFAULT FALSE -- an MCP client that repeats a held call is told its outcome, once
);
CREATE INDEX calls_by_agent ON calls (agent_id);
-- Being unique, this is also what takes each step of a plan once.
CREATE UNIQUE INDEX calls_by_run ON calls (run_id, step) WHERE run_id <> 0;
CREATE INDEX calls_held ON calls (id) WHERE identity IS NOT NULL;
CREATE INDEX calls_by_identity ON calls (identity) WHERE identity IS NOT NULL;
CREATE INDEX calls_waiting ON calls (identity) WHERE due <> 0;
CREATE INDEX calls_by_due ON calls (due) WHERE due <> 0;
CREATE INDEX calls_by_conversation ON calls (conversation_id) WHERE conversation_id <> '';

-- Whom the arguments of a plan, or of a call outside any conversation, name.
CREATE TABLE mentions (
    subject  TEXT NOT NULL, -- the id of the plan or call
    digest   BLOB NOT NULL, -- a keyed hash of a phone, address, customer id or order number
    kind     TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    several  BOOLEAN NOT NULL, -- the subject has two of one sort
    PRIMARY KEY (subject, digest)
) WITHOUT ROWID;
CREATE INDEX mentions_by_digest ON mentions (digest);

-- The chain. Rows are only ever appended, and hold no personal data.
CREATE TABLE receipts (
    sequence INTEGER PRIMARY KEY,
    call_id  INTEGER NOT NULL,
    hash     TEXT NOT NULL,
    body     TEXT NOT NULL
);
CREATE INDEX receipts_by_call ON receipts (call_id);

CREATE TABLE security_events (
    id        INTEGER PRIMARY KEY,
    type      TEXT NOT NULL,
    agent_id  TEXT NOT NULL,
    principal TEXT NOT NULL,
    run_id    INTEGER NOT NULL,
    call_id   INTEGER NOT NULL,
    detail    TEXT NOT NULL
);
CREATE INDEX security_events_by_type ON security_events (type);
CREATE INDEX security_events_by_run ON security_events (run_id) WHERE run_id <> 0;
CREATE INDEX security_events_by_call ON security_events (call_id) WHERE call_id <> 0;

CREATE TABLE quarantines (
    principal TEXT PRIMARY KEY,
    agent_id  TEXT NOT NULL,
    reason    TEXT NOT NULL,
    since     DATETIME NOT NULL
);

CREATE TABLE quota_counters (
    name TEXT PRIMARY KEY, -- the agent, quota, principal and window; or a hash of whose passwords are guessed
    used INTEGER NOT NULL,
    ends DATETIME NOT NULL
);

-- A plan's real arguments. Its run has them masked.
CREATE TABLE plans (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    sealed BLOB NOT NULL
);

-- What the bot says outside a turn. The id orders it among the conversation's runs.
CREATE TABLE bot_messages (
    id              INTEGER PRIMARY KEY,
    conversation_id TEXT NOT NULL,
    text            TEXT NOT NULL
);
CREATE INDEX bot_messages_by_conversation ON bot_messages (conversation_id);

CREATE TABLE sample_customers (
    agent_id TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
    id       TEXT NOT NULL,
    orders   TEXT NOT NULL,
    PRIMARY KEY (agent_id, id)
);

CREATE TABLE sample_notices (
    id         INTEGER PRIMARY KEY,
    agent_id   TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
    recipients TEXT NOT NULL,
    message    TEXT NOT NULL
);
