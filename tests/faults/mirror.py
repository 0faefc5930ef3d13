"""A CRM's copy of the memory, kept from Watch, and the history that it should equal."""

from regulars.v1 import entry_pb2, memory_pb2, workspace_pb2


class Mirror:
    def __init__(self):
        self.entries = {}
        self.cursor = ""
        self.events = 0
        self.faults = []
        self._ever_added = set()

    def follow(self, api, timeout=300):
        """Resumes from the cursor, and yields whenever the stream says that it has caught up."""
        stream = api.memory.Watch(memory_pb2.WatchRequest(cursor=self.cursor), timeout=timeout)
        try:
            for event in stream:
                self.apply(event)
                if event.HasField("heartbeat"):
                    yield
        finally:
            stream.cancel()

    def catch_up(self, api):
        next(self.follow(api))
        return self

    def apply(self, event):
        self.cursor = event.cursor
        self.events += not event.HasField("heartbeat")
        for entry_id in event.erasure.entry_ids:
            self.entries.pop(entry_id, None)
            # An entry that moves to another person is taken back, with no receipt, and sent again.
            if not event.erasure.receipt_id:
                self._ever_added.discard(entry_id)
        if not event.HasField("operation"):
            return
        entry = event.operation.entry
        if event.operation.op == entry_pb2.OP_INVALIDATE:
            if entry.id not in self.entries or self.entries[entry.id].superseded:
                self.faults.append(f"Watch ended {entry.value!r}, which the copy did not hold")
        elif entry.id in self._ever_added:
            self.faults.append(f"Watch sent {entry.value!r} twice")
        elif old := self.entries.get(entry.corrected_from):
            old.superseded = True
        self._ever_added.add(entry.id)
        self.entries[entry.id] = entry

    def differences(self, history):
        copied, stored = set(map(_gist, self.entries.values())), set(map(_gist, history))
        return [
            *self.faults,
            *(f"the copy lacks {gist}" for gist in stored - copied),
            *(f"only the copy has {gist}" for gist in copied - stored),
        ]


def _gist(entry):
    whose = (entry.agent, entry.caller.id, entry.caller.number, entry.caller.person)
    return entry.id, *whose, entry.category, entry.value, entry.corrected_from, entry.superseded


def whole_history(api, page_size=1000):
    """Every entry that Changes lists, oldest commit first."""
    entries, token = [], ""
    while True:
        page = api.memory.Changes(memory_pb2.ChangesRequest(page_size=page_size, page_token=token))
        entries += page.history
        if not (token := page.next_page_token):
            return entries[::-1]


def counted_facts(api):
    return api.workspace.GetWorkspace(workspace_pb2.GetWorkspaceRequest()).workspace.facts


def queued_calls(api):
    return api.workspace.GetWorkspace(workspace_pb2.GetWorkspaceRequest()).workspace.queued_calls
