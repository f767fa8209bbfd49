-- +goose Up

CREATE TABLE runs (
    id              BIGINT PRIMARY KEY,
    kind            TEXT COLLATE "C" NOT NULL,
    principal       TEXT COLLATE "C" NOT NULL,
    agent_id        TEXT COLLATE "C" NOT NULL,
    conversation_id TEXT COLLATE "C" NOT NULL,
    turn            BIGINT NOT NULL,
    session_label   TEXT COLLATE "C" NOT NULL,
    test            BOOLEAN NOT NULL,
    intent          TEXT COLLATE "C" NOT NULL,
    action          TEXT COLLATE "C" NOT NULL,
    safety          TEXT COLLATE "C" NOT NULL,
    gap             TEXT COLLATE "C" NOT NULL,
    message         TEXT COLLATE "C" NOT NULL,
    state           TEXT COLLATE "C" NOT NULL,
    outcome         TEXT COLLATE "C" NOT NULL
);
CREATE UNIQUE INDEX runs_by_conversation ON runs (conversation_id, turn);
CREATE INDEX runs_by_agent ON runs (agent_id, id);
CREATE INDEX runs_by_intent ON runs (intent, id);
CREATE INDEX runs_by_kind ON runs (kind, id) WHERE kind <> 'chat';
CREATE INDEX runs_by_action ON runs (action, id) WHERE action <> 'answer';
CREATE INDEX runs_by_safety ON runs (safety, id) WHERE safety <> 'passed';
CREATE INDEX runs_by_gap ON runs (gap, id) WHERE gap <> '';
CREATE INDEX runs_by_label ON runs (session_label, id) WHERE session_label <> '';

-- The runs that were logged well after they started, by when they were.
CREATE TABLE late_runs (
    arrival BIGINT PRIMARY KEY,
    run_id  BIGINT NOT NULL UNIQUE REFERENCES runs ON DELETE CASCADE
);

CREATE TABLE ratings (
    run_id  BIGINT PRIMARY KEY,
    helpful BOOLEAN NOT NULL,
    comment TEXT COLLATE "C" NOT NULL
);

CREATE TABLE replays (
    digest          BYTEA PRIMARY KEY,
    created_at      TIMESTAMPTZ NOT NULL,
    sealed          BYTEA NOT NULL,
    conversation_id TEXT COLLATE "C" NOT NULL
);
CREATE INDEX replays_by_conversation ON replays (conversation_id);
CREATE INDEX replays_by_age ON replays (created_at);

CREATE TABLE counters (
    name  TEXT COLLATE "C" PRIMARY KEY,
    value BIGINT NOT NULL
);
INSERT INTO counters (name, value) VALUES ('ticket', 1000);

CREATE TABLE tickets (
    number          BIGINT PRIMARY KEY,
    agent_id        TEXT COLLATE "C" NOT NULL,
    conversation_id TEXT COLLATE "C" NOT NULL,
    run_id          BIGINT NOT NULL,
    kind            TEXT COLLATE "C" NOT NULL,
    reason          TEXT COLLATE "C" NOT NULL,
    summary         TEXT COLLATE "C" NOT NULL,
    language        TEXT COLLATE "C" NOT NULL,
    priority        BIGINT NOT NULL,
    status          TEXT COLLATE "C" NOT NULL,
    order_id        TEXT COLLATE "C" NOT NULL,
    details         TEXT COLLATE "C",
    assignee        TEXT COLLATE "C" NOT NULL,
    replied         BOOLEAN NOT NULL,
    customer        TEXT COLLATE "C" NOT NULL,
    details_contact TEXT COLLATE "C" NOT NULL,
    created_at      TIMESTAMPTZ NOT NULL,
    updated_at      TIMESTAMPTZ NOT NULL
);
CREATE INDEX tickets_by_conversation ON tickets (conversation_id);
CREATE INDEX tickets_by_agent ON tickets (agent_id, number);
CREATE INDEX tickets_by_details_contact ON tickets (details_contact) WHERE details_contact <> '';
CREATE INDEX tickets_queue ON tickets (priority, number) WHERE status <> 'resolved';
CREATE UNIQUE INDEX one_request_per_order ON tickets (agent_id, order_id, reason)
    WHERE kind = 'request' AND order_id <> '' AND status <> 'resolved';

CREATE TABLE ticket_events (
    id              BIGINT PRIMARY KEY,
    ticket_number   BIGINT NOT NULL REFERENCES tickets ON DELETE CASCADE,
    conversation_id TEXT COLLATE "C" NOT NULL,
    action          TEXT COLLATE "C" NOT NULL,
    author          TEXT COLLATE "C" NOT NULL,
    text            TEXT COLLATE "C" NOT NULL
);
CREATE INDEX ticket_events_by_conversation ON ticket_events (conversation_id, id);
CREATE INDEX ticket_events_by_ticket ON ticket_events (ticket_number);

CREATE TABLE customer_links (
    conversation_id TEXT COLLATE "C" NOT NULL,
    ref             TEXT COLLATE "C" NOT NULL,
    basis           TEXT COLLATE "C" NOT NULL,
    agent_id        TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (conversation_id, ref, basis)
);
CREATE INDEX customer_links_by_ref ON customer_links (ref);
