"""Which key may call which RPC. The server won't start with an RPC that is missing here."""

from dataclasses import dataclass, replace

from regulars_service.domain.errors import Reason, Refused
from regulars_service.domain.workspace import Actor, Role, Scope


@dataclass(frozen=True)
class Rule:
    roles: frozenset[Role]
    # None means that no scope is needed.
    scope: Scope | None
    # The RPC reaches beyond single agents, so a key that is limited to some is refused.
    whole_workspace: bool = False
    server_key: bool = False
    while_suspended: bool = False


_OWNER = frozenset({Role.OWNER})
_RUNTIME = _OWNER | {Role.RUNTIME}
_OPERATOR = _OWNER | {Role.OPERATOR}
_VIEWER = _OPERATOR | {Role.VIEWER}

_READ = Rule(_OWNER, Scope.READ)
_WRITE = Rule(_OWNER, Scope.WRITE)
_READ_WORKSPACE = replace(_READ, whole_workspace=True)
_WRITE_WORKSPACE = replace(_WRITE, whole_workspace=True)
# These work during a suspension, since an owner must still be able to erase, preserve or lock out.
_SAFEGUARD = replace(_WRITE_WORKSPACE, while_suspended=True)
_RUN_SERVER = replace(_SAFEGUARD, server_key=True)

RULES = {
    "Remember": Rule(_RUNTIME, Scope.WRITE),
    "Recall": Rule(_RUNTIME, Scope.READ),
    "Verify": Rule(_RUNTIME, Scope.WRITE),
    "Write": _WRITE,
    "WriteBatch": _WRITE,
    "Correct": _WRITE,
    "Retract": _WRITE,
    "Move": _WRITE,
    "Reset": replace(_WRITE, while_suspended=True),
    "Changes": _READ,
    "Watch": _READ,
    "Import": _WRITE,
    "GetPolicy": Rule(_VIEWER, Scope.READ),
    "ListAgents": Rule(_VIEWER, Scope.READ),
    "SetPolicy": Rule(_OPERATOR, Scope.WRITE),
    "ClearPolicy": Rule(_OPERATOR, Scope.WRITE),
    "PublishPolicy": Rule(_OPERATOR, Scope.WRITE),
    "SwitchAgent": Rule(_OPERATOR, Scope.WRITE),
    "ListContacts": _READ,
    "GetContact": _READ,
    "ExportContact": _READ,
    "MergeContacts": _WRITE,
    "UnmergeContacts": _WRITE,
    "JoinPeople": _WRITE_WORKSPACE,
    "SetCredential": _WRITE,
    "ListCalls": _READ,
    "ListEvents": _READ,
    "ListTasks": _READ,
    "CreateConnection": _WRITE_WORKSPACE,
    "ListConnections": _READ,
    "DeleteConnection": _SAFEGUARD,
    "ConvertCalls": _WRITE,
    "CreateWebhook": _WRITE_WORKSPACE,
    "ListWebhooks": _READ_WORKSPACE,
    "DeleteWebhook": _SAFEGUARD,
    "GetWorkspace": Rule(frozenset(Role), None),
    "UpdateWorkspace": _WRITE_WORKSPACE,
    "CreateWorkspace": _RUN_SERVER,
    "ListWorkspaces": replace(_RUN_SERVER, scope=Scope.READ),
    "SuspendWorkspace": _RUN_SERVER,
    "SetQuota": _RUN_SERVER,
    "CreateKey": _WRITE_WORKSPACE,
    "ListKeys": _READ_WORKSPACE,
    "RevokeKey": _SAFEGUARD,
    "SetProviderKey": _WRITE_WORKSPACE,
    "PlaceHold": _SAFEGUARD,
    "ReleaseHold": _SAFEGUARD,
    "ListHolds": _READ_WORKSPACE,
    "ListReceipts": _READ,
    "ListFailedRemembers": _READ,
    "RetryRemembers": _WRITE,
    "ListAuditEvents": _READ_WORKSPACE,
}


def authorize(actor: Actor) -> None:
    rule, key = RULES[actor.action], actor.key
    if key.role not in rule.roles and not (actor.sandbox and key.role is Role.OPERATOR):
        raise Refused(Reason.NOT_ALLOWED, f"the {key.role} role may not call {actor.action}")
    if rule.scope and rule.scope not in key.scopes:
        raise Refused(Reason.NOT_ALLOWED, f"{actor.action} needs the {rule.scope} scope")
    if rule.server_key and not key.server:
        raise Refused(Reason.NOT_ALLOWED, f"{actor.action} needs the server's own key")
    if rule.whole_workspace:
        require_every_agent(actor, actor.action)
    if actor.workspace.suspended and rule.scope is Scope.WRITE and not rule.while_suspended:
        raise Refused(Reason.SUSPENDED, "the workspace is suspended")


def require_every_agent(actor: Actor, what: str) -> None:
    if actor.key.agents:
        raise Refused(Reason.NOT_ALLOWED, f"{what} needs a key that sees every agent")


def require_both_scopes(actor: Actor) -> None:
    """Requires the read and write scopes, for a write that opens a way to read data."""
    if set(actor.key.scopes) != set(Scope):
        raise Refused(Reason.NOT_ALLOWED, f"{actor.action} needs the read and write scopes")
