-- Words for the owner's search: no case, accents or punctuation.
CREATE FUNCTION plain_words(value text) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN array_remove(
    regexp_split_to_array(
        lower(regexp_replace(normalize(value, NFD), '[\u0300-\u036f]', '', 'g')),
        '[\u0001-\u002f\u003a-\u0040\u005b-\u0060\u007b-\u00bf\u2000-\u206f]+'),
    '');

-- A prefix search over a text's tails finds any part of it, with no extension to install.
CREATE FUNCTION tails(value text) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY(
    SELECT substr(joined, start, 40)
    FROM array_to_string(plain_words(value), '') joined, generate_series(1, length(joined)) start);

CREATE TABLE workspaces (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    name text NOT NULL,
    -- The one made at first start, which the server key belongs to.
    is_first boolean NOT NULL DEFAULT false,
    region text NOT NULL DEFAULT '',
    retention interval,
    fact_quota bigint,
    suspended boolean NOT NULL DEFAULT false,
    -- Keys the hashes of callers and calls, and seals page tokens.
    salt bytea NOT NULL,
    -- Replaced with every change to keys, policies, holds or settings, so that a replica can tell
    -- in one read whether what it cached still stands. Random, so a restore never repeats one.
    epoch uuid NOT NULL DEFAULT gen_random_uuid(),
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX ON workspaces (is_first) WHERE is_first;

-- Sequences commit out of order. This row, locked until commit, gives a true commit order.
CREATE TABLE ledgers (
    workspace_id uuid PRIMARY KEY REFERENCES workspaces,
    seq bigint NOT NULL DEFAULT 0,
    -- Current facts outside sandboxes.
    facts bigint NOT NULL DEFAULT 0,
    -- The newest erasure notice that has been pruned. An older cursor has missed it.
    pruned_seq bigint NOT NULL DEFAULT 0,
    -- A restore replaces it, since places after the backup are then given out a second time.
    timeline integer NOT NULL DEFAULT 0
) WITH (fillfactor = 20);

CREATE TABLE keys (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    workspace_id uuid NOT NULL REFERENCES workspaces,
    hash bytea NOT NULL UNIQUE,
    name text NOT NULL,
    role text NOT NULL CHECK (role IN ('runtime', 'viewer', 'operator', 'owner')),
    scopes text[] NOT NULL,
    agents text[] NOT NULL,
    server boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);
CREATE INDEX ON keys (workspace_id);

CREATE TABLE provider_keys (
    workspace_id uuid REFERENCES workspaces,
    provider text,
    sealed bytea NOT NULL,
    PRIMARY KEY (workspace_id, provider)
);

CREATE TABLE agents (
    workspace_id uuid REFERENCES workspaces,
    name text,
    -- Shared by the layers, so a cleared layer's revision never comes round again.
    revision bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (workspace_id, name)
);

CREATE TABLE policies (
    workspace_id uuid,
    agent text,
    layer text CHECK (layer IN ('personal', 'team', 'production')),
    -- The key's id for a personal layer, else ''.
    holder text,
    body jsonb NOT NULL,
    revision bigint NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (workspace_id, agent, layer, holder),
    FOREIGN KEY (workspace_id, agent) REFERENCES agents
);

-- One row for each id or number, and person on it, that something is kept under.
-- Here and below, `sandbox` is the id of the key whose sandbox it is, or '' for real memory.
CREATE TABLE contacts (
    id uuid PRIMARY KEY,
    serial bigint GENERATED ALWAYS AS IDENTITY,
    workspace_id uuid NOT NULL REFERENCES workspaces,
    sandbox text NOT NULL DEFAULT '',
    -- 'id:…' or 'line:…'.
    caller_key text NOT NULL,
    person text NOT NULL DEFAULT '',
    -- Shared by merged rows. Unmerged, it is the row's own id.
    group_id uuid NOT NULL,
    -- Replaced with every change to the contact's entries, as `epoch` is for a workspace.
    stamp uuid NOT NULL DEFAULT gen_random_uuid(),
    parts tsvector GENERATED ALWAYS AS (array_to_tsvector(
        tails(substr(caller_key, strpos(caller_key, ':') + 1)) || tails(person))) STORED,
    UNIQUE (workspace_id, caller_key, person, sandbox)
) WITH (fillfactor = 80);
CREATE INDEX ON contacts (workspace_id, serial) WHERE sandbox = '';
CREATE INDEX ON contacts (group_id);
CREATE INDEX ON contacts USING gin (parts) WITH (fastupdate = off);

CREATE TABLE entries (
    workspace_id uuid NOT NULL,
    id uuid NOT NULL,
    -- The point in Qdrant. It is not `id`, which an import carries into other workspaces.
    vector_id uuid NOT NULL UNIQUE,
    contact_id uuid NOT NULL REFERENCES contacts,
    agent text NOT NULL,
    sandbox text NOT NULL DEFAULT '',
    caller_id text NOT NULL DEFAULT '',
    -- The line that it was taught on.
    number text NOT NULL DEFAULT '',
    person text NOT NULL DEFAULT '',
    kind text NOT NULL CHECK (kind IN ('fact', 'summary', 'task')),
    category text NOT NULL,
    category_key text NOT NULL,
    value text NOT NULL CHECK (char_length(value) BETWEEN 1 AND 300),
    source text NOT NULL CHECK (source IN ('call', 'owner')),
    call_id text NOT NULL DEFAULT '',
    quote text NOT NULL DEFAULT '',
    confidence double precision NOT NULL,
    verified boolean NOT NULL DEFAULT false,
    verified_only boolean NOT NULL DEFAULT false,
    corrected_from uuid,
    since timestamptz NOT NULL,
    created_at timestamptz NOT NULL,
    -- When the last call or owner to state it spoke. An older call cannot change it.
    stated_at timestamptz NOT NULL,
    -- When it was last written or restated. Retention counts from here.
    renewed_at timestamptz NOT NULL,
    ended_at timestamptz,
    -- The row in `calls` that ended it.
    ended_by bigint,
    -- Places in the ledger's order. In an update, the old `ended_seq` is the new `seq`.
    seq bigint NOT NULL,
    ended_seq bigint,
    words tsvector GENERATED ALWAYS AS (array_to_tsvector(plain_words(value)
        || CASE WHEN caller_id <> '' AND number LIKE '+%' THEN tails(number) END)) STORED,
    PRIMARY KEY (workspace_id, id),
    FOREIGN KEY (workspace_id, agent) REFERENCES agents,
    CHECK ((ended_at IS NULL) = (ended_seq IS NULL))
);
CREATE INDEX ON entries (contact_id, agent, kind, since) WHERE ended_at IS NULL;
CREATE INDEX ON entries (contact_id, seq);
CREATE UNIQUE INDEX ON entries (workspace_id, seq);
CREATE INDEX ON entries (workspace_id, agent, sandbox, seq);
CREATE INDEX ON entries (workspace_id, ended_seq) WHERE ended_seq IS NOT NULL;
CREATE INDEX ON entries (number, workspace_id) WHERE number <> '';
CREATE INDEX ON entries (call_id, workspace_id) WHERE call_id <> '';
CREATE INDEX ON entries (ended_by) WHERE ended_by IS NOT NULL;
CREATE INDEX ON entries (workspace_id, renewed_at);
CREATE INDEX ON entries USING gin (words) WITH (gin_pending_list_limit = 256)
    WHERE kind = 'fact' AND ended_at IS NULL AND sandbox = '';

-- With neither an id nor a number, a hold covers the whole workspace.
CREATE TABLE holds (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    workspace_id uuid NOT NULL REFERENCES workspaces,
    caller_id text,
    number text,
    reason text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON holds (workspace_id, caller_id, number);
CREATE INDEX ON holds (workspace_id, number);

CREATE FUNCTION on_hold(workspace uuid, id_held text, number_held text) RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE
RETURN EXISTS (
    SELECT FROM holds h WHERE h.workspace_id = workspace AND (
        h.caller_id = id_held OR h.number = number_held
        OR h.caller_id IS NULL AND h.number IS NULL));

-- Every read of entries goes through here, so an expired one is invisible before it is purged.
CREATE VIEW live_entries AS
SELECT e.*,
    CASE WHEN w.retention IS NOT NULL AND NOT on_hold(e.workspace_id, e.caller_id, e.number)
        THEN e.renewed_at + w.retention END AS expires_at
FROM entries e JOIN workspaces w ON w.id = e.workspace_id
WHERE CASE WHEN w.retention IS NULL OR e.renewed_at > now() - w.retention THEN true
    ELSE on_hold(e.workspace_id, e.caller_id, e.number) END;

CREATE TABLE credentials (
    contact_id uuid REFERENCES contacts,
    agent text,
    -- The line that it was set with, so that a Reset of that number finds it.
    number text NOT NULL,
    hash text NOT NULL,
    failures integer NOT NULL DEFAULT 0,
    locked_until timestamptz,
    PRIMARY KEY (contact_id, agent)
);
CREATE INDEX ON credentials (number);

-- Calls name people by keyed hashes only, since the rows outlive a Reset to refuse its retries.
CREATE TABLE calls (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    workspace_id uuid NOT NULL REFERENCES workspaces,
    agent text NOT NULL,
    sandbox text NOT NULL,
    call_hash bytea NOT NULL,
    -- The id, else the number, with the person: whom the call belongs to.
    caller_hash bytea NOT NULL,
    key_hash bytea NOT NULL,
    line_hash bytea,
    person_hash bytea NOT NULL,
    -- Both null until the call first reaches Remember. Verify may have made the row before that.
    started_at timestamptz,
    arrived_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    verified boolean NOT NULL DEFAULT false,
    erased boolean NOT NULL DEFAULT false,
    -- Set while the last Remember has failed.
    failed_call_id text,
    failure text,
    failures integer NOT NULL DEFAULT 0,
    failed_at timestamptz,
    UNIQUE (call_hash, workspace_id, agent, sandbox)
);
CREATE INDEX ON calls (key_hash);
CREATE INDEX ON calls (line_hash);
CREATE INDEX ON calls (workspace_id, id) WHERE failure IS NOT NULL;

-- One row for each set of turns that a call was sent with.
CREATE TABLE readings (
    call bigint REFERENCES calls ON DELETE CASCADE,
    turns_hash bytea,
    -- Two bytes a turn of a running keyed hash, which show when one set begins another.
    trail bytea NOT NULL,
    serial bigint GENERATED ALWAYS AS IDENTITY,
    -- Until then, a replica is reading it.
    leased_until timestamptz NOT NULL,
    failure text,
    -- Entry ids, reasons and token counts. No text.
    result jsonb,
    PRIMARY KEY (call, turns_hash)
);

-- Outlives its entry, so that a retry after a Reset writes nothing.
CREATE TABLE write_requests (
    workspace_id uuid REFERENCES workspaces,
    request_hash bytea,
    entry_id uuid NOT NULL,
    PRIMARY KEY (workspace_id, request_hash)
);

-- Who was erased when. A null agent, person or sandbox means all of them.
CREATE TABLE tombstones (
    key_hash bytea NOT NULL,
    workspace_id uuid NOT NULL REFERENCES workspaces,
    agent text,
    person_hash bytea,
    sandbox text,
    erased_at timestamptz NOT NULL
);
CREATE INDEX ON tombstones (key_hash);

CREATE TABLE receipts (
    id uuid PRIMARY KEY,
    serial bigint GENERATED ALWAYS AS IDENTITY,
    workspace_id uuid NOT NULL REFERENCES workspaces,
    agent text NOT NULL,
    entries integer NOT NULL,
    facts integer NOT NULL,
    key_id uuid NOT NULL,
    erased_at timestamptz NOT NULL
);
CREATE INDEX ON receipts (workspace_id, serial);

-- Tells copies and indexes what to delete. `entry_ids` leaves sandboxes out; the others don't.
CREATE TABLE erasures (
    workspace_id uuid REFERENCES workspaces,
    seq bigint,
    agent text NOT NULL,
    entry_ids uuid[] NOT NULL,
    vector_ids uuid[] NOT NULL,
    contact_ids uuid[] NOT NULL,
    receipt_id uuid,
    erased_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (workspace_id, seq)
);
CREATE INDEX ON erasures (erased_at);

CREATE TABLE audit_events (
    workspace_id uuid NOT NULL,
    serial bigint GENERATED ALWAYS AS IDENTITY,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    key_id uuid NOT NULL,
    action text NOT NULL,
    agent text NOT NULL,
    subject text NOT NULL,
    note text NOT NULL,
    PRIMARY KEY (workspace_id, serial)
);
