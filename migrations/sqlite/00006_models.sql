-- +goose Up

-- The id sorts by age.
CREATE TABLE providers (
    id       TEXT PRIMARY KEY,
    settings TEXT NOT NULL, -- JSON
    api_key  BLOB NOT NULL  -- sealed
);

-- Model runs, summed as they are logged. Budgets and charts read only this.
CREATE TABLE model_usage (
    hour          INTEGER NOT NULL, -- its start, in Unix seconds
    principal     TEXT NOT NULL,
    use_case      TEXT NOT NULL,
    provider      TEXT NOT NULL,
    region        TEXT NOT NULL,
    model         TEXT NOT NULL,
    calls         INTEGER NOT NULL,
    failures      INTEGER NOT NULL,
    cache_hits    INTEGER NOT NULL,
    input_tokens  INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cost          REAL NOT NULL,
    latency_ms    REAL NOT NULL,
    PRIMARY KEY (hour, principal, use_case, provider, region, model)
) WITHOUT ROWID;
CREATE INDEX model_usage_by_principal ON model_usage (principal, hour);

CREATE TABLE prompts (
    name    TEXT NOT NULL,
    version INTEGER NOT NULL,
    body    TEXT NOT NULL, -- JSON
    PRIMARY KEY (name, version)
);

-- Embeddings of FAQs, by a digest of the model and the text. Only a cache.
CREATE TABLE faq_vectors (
    agent_id TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
    digest   BLOB NOT NULL,
    vector   BLOB NOT NULL,
    PRIMARY KEY (agent_id, digest)
);

-- What model calls in flight may yet spend. Only several servers need it here.
CREATE TABLE budget_holds (
    id        INTEGER PRIMARY KEY,
    principal TEXT NOT NULL,
    cost      REAL NOT NULL,
    tokens    INTEGER NOT NULL
);
