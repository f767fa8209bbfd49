-- +goose Up

CREATE TABLE providers (
    id       TEXT COLLATE "C" PRIMARY KEY,
    settings TEXT COLLATE "C" NOT NULL,
    api_key  BYTEA NOT NULL
);

CREATE TABLE model_usage (
    hour          BIGINT NOT NULL,
    principal     TEXT COLLATE "C" NOT NULL,
    use_case      TEXT COLLATE "C" NOT NULL,
    provider      TEXT COLLATE "C" NOT NULL,
    region        TEXT COLLATE "C" NOT NULL,
    model         TEXT COLLATE "C" NOT NULL,
    calls         BIGINT NOT NULL,
    failures      BIGINT NOT NULL,
    cache_hits    BIGINT NOT NULL,
    input_tokens  BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    cost          DOUBLE PRECISION NOT NULL,
    latency_ms    DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (hour, principal, use_case, provider, region, model)
);
CREATE INDEX model_usage_by_principal ON model_usage (principal, hour);

CREATE TABLE prompts (
    name    TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    body    TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (name, version)
);

CREATE TABLE faq_vectors (
    agent_id TEXT COLLATE "C" NOT NULL REFERENCES agents ON DELETE CASCADE,
    digest   BYTEA NOT NULL,
    vector   BYTEA NOT NULL,
    PRIMARY KEY (agent_id, digest)
);

CREATE TABLE budget_holds (
    id        BIGINT PRIMARY KEY,
    principal TEXT COLLATE "C" NOT NULL,
    cost      DOUBLE PRECISION NOT NULL,
    tokens    BIGINT NOT NULL
);
