ALTER TABLE workspaces
    ADD queue_calls boolean NOT NULL DEFAULT true,
    ADD time_zone text NOT NULL DEFAULT '';

-- A comma now parts the items of these lists, and in format 1 such an item matched nothing.
UPDATE policies SET body = body || (
    SELECT jsonb_object_agg(list, (
        SELECT coalesce(jsonb_agg(part ORDER BY place, piece), '[]')
        FROM jsonb_array_elements_text(body->list) WITH ORDINALITY items (item, place),
            regexp_split_to_table(item, '\s*[,;]\s*') WITH ORDINALITY parts (part, piece)
        WHERE part <> ''))
    FROM unnest('{forget,tools}'::text[]) list);

-- The owner's search now also goes without strokes, and finds "O'Brien" as one word or as two.
DROP VIEW live_entries;
ALTER TABLE contacts DROP parts;
ALTER TABLE entries DROP words;
CREATE OR REPLACE FUNCTION plain_words(value text) RETURNS text[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN array_remove(
    regexp_split_to_array(
        lower(translate(
            regexp_replace(normalize(value, NFD), '[\u0300-\u036f]', '', 'g'),
            'łŁøØđĐħĦı', 'llooddhhi')),
        '[\u0001-\u002f\u003a-\u0040\u005b-\u0060\u007b-\u00bf\u2000-\u206f]+'),
    '');
ALTER TABLE contacts ADD parts tsvector GENERATED ALWAYS AS (array_to_tsvector(
    tails(substr(caller_key, strpos(caller_key, ':') + 1)) || tails(person))) STORED;
CREATE INDEX ON contacts USING gin (parts) WITH (fastupdate = off);

-- The names of the people whom an owner joined to this one.
ALTER TABLE contacts ADD aliases text[] NOT NULL DEFAULT '{}';

-- The keyed hash that `calls` names a caller by, so that a Reset can follow a call to its contact.
ALTER TABLE contacts ADD key_hash bytea;
-- HMAC-SHA256, as `Workspace.hash` makes it. pgcrypto may not be installed.
WITH pads AS MATERIALIZED (
    SELECT w.id,
        decode(string_agg(lpad(to_hex(byte # 54), 2, '0'), '' ORDER BY place), 'hex') inner_pad,
        decode(string_agg(lpad(to_hex(byte # 92), 2, '0'), '' ORDER BY place), 'hex') outer_pad
    FROM workspaces w, generate_series(0, 63) place,
        get_byte(w.salt || decode(repeat('00', 64), 'hex'), place) byte
    GROUP BY w.id)
UPDATE contacts c SET key_hash = substr(sha256(outer_pad || sha256(inner_pad
    || convert_to(concat('3:key', length(caller_key), ':', caller_key), 'UTF8'))), 1, 16)
FROM pads WHERE pads.id = c.workspace_id;
ALTER TABLE contacts ALTER key_hash SET NOT NULL;
CREATE INDEX ON contacts (key_hash);

ALTER TABLE entries
    -- `stated_at` is the start of a call, by a client's word, and not the time of the turn itself.
    ADD dated_by_start boolean NOT NULL DEFAULT false,
    -- The expiry that an import gave it. Retention may still end it sooner.
    ADD keep_until timestamptz,
    -- When a fact stops holding by itself. A sweep then ends it.
    ADD holds_until timestamptz,
    -- The name that the caller gave in the call that taught or first restated it.
    ADD speaker text NOT NULL DEFAULT '',
    -- Of a summary or task: the protected categories that its call neither saw nor touched.
    ADD clear_of text[] NOT NULL DEFAULT '{}',
    -- The keys of the owners who wrote it and ended it, and the id of the call that ended it.
    ADD written_by_key uuid,
    ADD ended_by_key uuid,
    ADD ended_call_id text NOT NULL DEFAULT '',
    ADD words tsvector GENERATED ALWAYS AS (array_to_tsvector(plain_words(value)
        || CASE WHEN value ~ '[''’]' THEN plain_words(translate(value, '''’', '')) END
        || CASE WHEN speaker <> '' THEN plain_words(speaker) END
        || CASE WHEN caller_id <> '' AND number LIKE '+%' THEN tails(number) END)) STORED;
CREATE INDEX ON entries USING gin (words) WITH (gin_pending_list_limit = 256)
    WHERE kind = 'fact' AND ended_at IS NULL AND sandbox = '';
CREATE INDEX ON entries (holds_until) WHERE holds_until IS NOT NULL AND ended_at IS NULL;
CREATE INDEX ON entries (workspace_id, since, seq) WHERE kind = 'task' AND ended_at IS NULL;
CREATE INDEX ON entries (workspace_id, ended_at, ended_seq) WHERE ended_at IS NOT NULL;
CREATE INDEX ON entries (workspace_id,
    (CASE WHEN source = 'call' AND written_by_key IS NULL THEN since ELSE created_at END), seq);
CREATE INDEX ON entries (workspace_id, keep_until) WHERE keep_until IS NOT NULL;
CREATE INDEX ON entries (sandbox, seq) WHERE sandbox <> '';

-- Every read of entries goes through here, so an expired one is invisible before it is purged.
CREATE VIEW live_entries AS
SELECT e.*,
    CASE WHEN due.at IS NOT NULL AND NOT on_hold(e.workspace_id, e.caller_id, e.number)
        THEN due.at END AS expires_at
FROM entries e JOIN workspaces w ON w.id = e.workspace_id,
    LATERAL (SELECT least(e.keep_until, e.renewed_at + w.retention) AS at) due
WHERE CASE WHEN due.at IS NULL OR due.at > now() THEN true
    ELSE on_hold(e.workspace_id, e.caller_id, e.number) END;

-- When Recall first named a call. It binds no caller, since a call may name them better later.
CREATE TABLE recalled_calls (
    call_hash bytea,
    workspace_id uuid,
    agent text,
    sandbox text,
    recalled_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (call_hash, workspace_id, agent, sandbox)
);
CREATE INDEX ON recalled_calls (recalled_at);

-- The name that the caller last gave in a call, encrypted, for the call's later requests.
CREATE TABLE speakers (
    call_hash bytea,
    workspace_id uuid,
    agent text,
    sandbox text,
    key_hash bytea NOT NULL,
    line_hash bytea,
    sealed bytea NOT NULL,
    said_at timestamptz NOT NULL,
    PRIMARY KEY (call_hash, workspace_id, agent, sandbox)
);

-- Whether a shared entry is about a topic that a receiver forgets, as the reader judged it.
CREATE TABLE topic_checks (
    vector_id uuid REFERENCES entries (vector_id) ON DELETE CASCADE,
    topics_hash bytea,
    covered boolean NOT NULL,
    -- The same, for a receiver that keeps the entry's category itself.
    covered_if_kept boolean NOT NULL,
    PRIMARY KEY (vector_id, topics_hash)
);

-- A call now belongs to `key_hash`, and `caller_hash` is the person whom it is verified for.
ALTER TABLE calls
    -- It has seen or touched a protected fact, which any later summary of it may repeat.
    ADD touched_protected boolean NOT NULL DEFAULT false,
    -- The caller and the provider's reason, encrypted, while `failed_call_id` is set.
    ADD failure_note bytea,
    -- A fingerprint of each turn that has been read. It is encrypted, since a short turn such as a
    -- PIN could be guessed from one.
    ADD turns_read bytea,
    -- Until then, a replica is reading a part of it.
    ADD leased_until timestamptz,
    ADD active_at timestamptz NOT NULL DEFAULT now();
CREATE INDEX ON calls (workspace_id, active_at);
CREATE INDEX ON calls (sandbox, active_at) WHERE sandbox <> '';
-- `failed_call_id` is now also set for a call that is queued and has not failed.
DROP INDEX calls_workspace_id_id_idx;
CREATE INDEX ON calls (workspace_id, id) WHERE failed_call_id IS NOT NULL;
-- Format 1 did not record what a call touched.
UPDATE calls SET touched_protected = true WHERE arrived_at IS NOT NULL;

-- A row is now one Remember of a call, and a thread may send the same turns again as new ones.
ALTER TABLE readings
    DROP CONSTRAINT readings_pkey,
    ADD PRIMARY KEY (serial),
    DROP leased_until,
    ADD turn_count integer,
    -- When its turns count as said, unless they carry a time of their own.
    ADD said_at timestamptz,
    ADD arrived_at timestamptz,
    ADD failures integer NOT NULL DEFAULT 0,
    ADD failed_at timestamptz,
    -- The provider asked not to be tried before then.
    ADD not_before timestamptz;
UPDATE readings r SET turn_count = length(trail) / 2,
    said_at = coalesce(c.started_at, c.created_at), arrived_at = coalesce(c.arrived_at, c.created_at)
FROM calls c WHERE c.id = r.call;
ALTER TABLE readings
    DROP trail,
    ALTER turn_count SET NOT NULL,
    ALTER said_at SET NOT NULL,
    ALTER arrived_at SET NOT NULL;
CREATE INDEX ON readings (call, serial);

-- Remembers that are waiting to be read. Those of one memory are read in the order of `reading`.
CREATE TABLE queue (
    reading bigint PRIMARY KEY REFERENCES readings ON DELETE CASCADE,
    call bigint NOT NULL,
    workspace_id uuid NOT NULL,
    memory_hash bytea NOT NULL,
    -- The caller and the turns, with secrets masked, encrypted.
    sealed bytea NOT NULL,
    queued_at timestamptz NOT NULL DEFAULT now(),
    due_at timestamptz NOT NULL,
    -- False once it has failed for a reason of its own, which must not stop the calls behind it.
    holds_up boolean NOT NULL,
    -- It is a past call, and gives way to live ones.
    backfill boolean NOT NULL
);
CREATE INDEX ON queue (memory_hash, reading);
CREATE INDEX ON queue (workspace_id, backfill, due_at);
CREATE INDEX ON queue (call);

ALTER TABLE write_requests
    ADD sandbox text NOT NULL DEFAULT '',
    ADD created_at timestamptz NOT NULL DEFAULT now();
CREATE INDEX ON write_requests (sandbox, created_at) WHERE sandbox <> '';
CREATE INDEX ON write_requests (workspace_id, created_at);

-- An agent's link to a hosted platform.
CREATE TABLE connections (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    workspace_id uuid NOT NULL REFERENCES workspaces,
    agent text NOT NULL,
    platform text NOT NULL,
    assistant text NOT NULL,
    own_numbers text[] NOT NULL DEFAULT '{}',
    -- The runtime key that the platform's requests are made with.
    key_id uuid NOT NULL REFERENCES keys,
    -- That key, the signing secret and the token, encrypted.
    sealed bytea NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    last_at timestamptz,
    last_what text,
    last_ok boolean,
    last_result text,
    UNIQUE (workspace_id, agent, platform)
);

-- A URL that a workspace's changes are sent to.
CREATE TABLE webhooks (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    workspace_id uuid NOT NULL REFERENCES workspaces,
    origin text NOT NULL,
    agent text NOT NULL,
    -- The URL and the signing secret, encrypted.
    sealed bytea NOT NULL,
    -- As in Watch's cursor: the last place delivered, the ledger's place at the start, its timeline.
    seq bigint NOT NULL,
    began bigint NOT NULL,
    timeline integer NOT NULL,
    -- The replica that is delivering has this until `due_at`.
    lease uuid,
    due_at timestamptz NOT NULL DEFAULT now(),
    failures integer NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL DEFAULT now(),
    last_at timestamptz,
    last_what text,
    last_ok boolean,
    last_result text
);
CREATE INDEX ON webhooks (workspace_id);
