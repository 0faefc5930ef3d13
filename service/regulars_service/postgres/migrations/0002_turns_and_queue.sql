ALTER TABLE workspaces ADD queue_calls boolean NOT NULL DEFAULT true;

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
    ADD keep_until timestamptz;
CREATE INDEX ON entries (workspace_id, keep_until) WHERE keep_until IS NOT NULL;
CREATE INDEX ON entries (sandbox, seq) WHERE sandbox <> '';

-- Every read of entries goes through here, so an expired one is invisible before it is purged.
DROP VIEW live_entries;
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

ALTER TABLE calls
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
    holds_up boolean NOT NULL
);
CREATE INDEX ON queue (memory_hash, reading);
CREATE INDEX ON queue (workspace_id, due_at);
CREATE INDEX ON queue (call);

ALTER TABLE write_requests
    ADD sandbox text NOT NULL DEFAULT '',
    ADD created_at timestamptz NOT NULL DEFAULT now();
CREATE INDEX ON write_requests (sandbox, created_at) WHERE sandbox <> '';
CREATE INDEX ON write_requests (workspace_id, created_at);
