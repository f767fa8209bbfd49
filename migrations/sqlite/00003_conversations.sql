-- +goose Up

-- One row for each chat turn, and for each run of another kind.
-- The id is a timestamp, so a time range is an id range.
CREATE TABLE runs (
    id              INTEGER PRIMARY KEY,
    kind            TEXT NOT NULL,
    principal       TEXT NOT NULL,
    agent_id        TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    turn            INTEGER NOT NULL,
    session_label   TEXT NOT NULL,
    test            BOOLEAN NOT NULL,
    intent          TEXT NOT NULL,
    action          TEXT NOT NULL,
    safety          TEXT NOT NULL,
    gap             TEXT NOT NULL,
    message         TEXT NOT NULL,
    state           TEXT NOT NULL, -- JSON: what the next turn starts from
    outcome         TEXT NOT NULL  -- JSON: the reply and its trace, or another kind's detail
);
-- Being unique, this is also what makes two servers take turns.
CREATE UNIQUE INDEX runs_by_conversation ON runs (conversation_id, turn);
CREATE INDEX runs_by_agent ON runs (agent_id);
CREATE INDEX runs_by_intent ON runs (intent);
-- The usual values are left out, so that a plain answer costs no entry.
CREATE INDEX runs_by_kind ON runs (kind) WHERE kind <> 'chat';
CREATE INDEX runs_by_action ON runs (action) WHERE action <> 'answer';
CREATE INDEX runs_by_safety ON runs (safety) WHERE safety <> 'passed';
CREATE INDEX runs_by_gap ON runs (gap) WHERE gap <> '';
CREATE INDEX runs_by_label ON runs (session_label) WHERE session_label <> '';

-- The runs that were logged well after they started, by when they were.
CREATE TABLE late_runs (
    arrival INTEGER PRIMARY KEY,
    run_id  INTEGER NOT NULL UNIQUE REFERENCES runs ON DELETE CASCADE
);

CREATE TABLE ratings (
    run_id  INTEGER PRIMARY KEY,
    helpful BOOLEAN NOT NULL,
    comment TEXT NOT NULL
);

-- Replies kept for repeats of a request with an Idempotency-Key.
CREATE TABLE replays (
    digest          BLOB PRIMARY KEY,
    created_at      DATETIME NOT NULL,
    sealed          BLOB NOT NULL,
    conversation_id TEXT NOT NULL
);
CREATE INDEX replays_by_conversation ON replays (conversation_id);
CREATE INDEX replays_by_age ON replays (created_at);

CREATE TABLE counters (
    name  TEXT PRIMARY KEY,
    value INTEGER NOT NULL
);
INSERT INTO counters (name, value) VALUES ('ticket', 1000);

CREATE TABLE tickets (
    number          INTEGER PRIMARY KEY,
    agent_id        TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    run_id          INTEGER NOT NULL,
    kind            TEXT NOT NULL,
    reason          TEXT NOT NULL,
    summary         TEXT NOT NULL,
    language        TEXT NOT NULL,
    priority        INTEGER NOT NULL, -- 0 is the most urgent
    status          TEXT NOT NULL,
    order_id        TEXT NOT NULL,
    details         TEXT,
    assignee        TEXT NOT NULL,
    replied         BOOLEAN NOT NULL,
    customer        TEXT NOT NULL,
    details_contact TEXT NOT NULL,
    created_at      DATETIME NOT NULL,
    updated_at      DATETIME NOT NULL
);
CREATE INDEX tickets_by_conversation ON tickets (conversation_id);
CREATE INDEX tickets_by_agent ON tickets (agent_id);
CREATE INDEX tickets_by_details_contact ON tickets (details_contact) WHERE details_contact <> '';
CREATE INDEX tickets_queue ON tickets (priority) WHERE status <> 'resolved';
CREATE UNIQUE INDEX one_request_per_order ON tickets (agent_id, order_id, reason)
    WHERE kind = 'request' AND order_id <> '' AND status <> 'resolved';

-- What staff did. The id orders it among the conversation's runs.
CREATE TABLE ticket_events (
    id              INTEGER PRIMARY KEY,
    ticket_number   INTEGER NOT NULL REFERENCES tickets ON DELETE CASCADE,
    conversation_id TEXT NOT NULL,
    action          TEXT NOT NULL,
    author          TEXT NOT NULL,
    text            TEXT NOT NULL
);
CREATE INDEX ticket_events_by_conversation ON ticket_events (conversation_id);
CREATE INDEX ticket_events_by_ticket ON ticket_events (ticket_number);

-- The contacts of each conversation or plan, for as long as any of its runs,
-- tickets or calls is stored. Only a turn that gives a contact adds one.
CREATE TABLE customer_links (
    conversation_id TEXT NOT NULL,
    ref             TEXT NOT NULL,
    basis           TEXT NOT NULL, -- vouched, proved or typed
    agent_id        TEXT NOT NULL,
    PRIMARY KEY (conversation_id, ref, basis)
) WITHOUT ROWID;
CREATE INDEX customer_links_by_ref ON customer_links (ref);
