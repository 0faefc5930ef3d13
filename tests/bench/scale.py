"""Whether anything grows with other callers' data: 10,000 facts against 1,000,000."""

import hashlib
import os
import random
import statistics
import uuid
from collections import defaultdict
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from regulars.v1 import contact_pb2, memory_pb2
from tests.bench import bulk, data
from tests.bench.bulk import AGENT, FACTS_A_CALLER
from tests.bench.rig import Runtime, timed, warm_up
from tests.support import Server

SMALL = 10_000
FROM_DISK = 100
FIRST_SEEN = 400
REPEATS = 30


def measure(folder, work, large):
    texts = data.sentences(folder, "facts")
    queries = data.sentences(folder, "queries")
    folders = {facts: bulk.filled(work, facts, texts) for facts in (SMALL, large)}
    for where in folders.values():
        _each_file(
            where, lambda file: os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        )
    with ExitStack() as stack:
        sites = [
            _Site(stack.enter_context(closing(Server(where))), facts)
            for facts, where in folders.items()
        ]
        # The two take turns, so that the machine's moods fall on both alike.
        for query in queries[:FROM_DISK]:
            for site in sites:
                site.recall("Recall, first seen, files not cached", next(site.unseen), query)
        for where in folders.values():
            _each_file(where, lambda file: hashlib.file_digest(file, "sha1"))
        for turn in range(FROM_DISK, FROM_DISK + 2 * FIRST_SEEN, 2):
            for site in sites:
                caller = next(site.unseen)
                site.recall("Recall, first seen", caller, queries[turn])
                site.recall("Recall, seen before", caller, queries[turn + 1])
        for turn in range(REPEATS):
            for site in sites:
                site.live_and_leave(random.Random(turn).sample(texts, FACTS_A_CALLER))
                site.browse(turn)
        return {str(site.facts): site.figures() for site in sites}


class _Site:
    def __init__(self, server, facts):
        self.facts = facts
        self.server = server
        self.times = defaultdict(list)
        self.contacts_found = {}
        self.callers = [f"caller-{number:05}" for number in range(facts // FACTS_A_CALLER)]
        random.Random(0).shuffle(self.callers)
        self.unseen = iter(self.callers)
        self.time("Start, to serving", server.start)
        self.owner = server.api()
        self.runtime = Runtime(self.owner)
        warm_up(self.owner, self.runtime, AGENT)

    def time(self, name, call, *args, **keywords):
        result, took = timed(call, *args, **keywords)
        self.times[name].append(took)
        return result

    def recall(self, name, caller, query):
        self.times[name].append(self.runtime.recall(AGENT, caller, query)[1])

    def live_and_leave(self, texts):
        owner, caller = self.owner, {"id": uuid.uuid4().hex}
        for text in texts:
            entry = self.time("Write", owner.write, "note", text, caller=caller)
        correction = memory_pb2.CorrectRequest(agent=AGENT, id=entry.id, value="Has moved house")
        self.time("Correct", owner.memory.Correct, correction)
        history = memory_pb2.ChangesRequest(agent=AGENT, caller=caller)
        self.time("Changes, one caller", owner.memory.Changes, history)
        self.time("Reset", owner.reset, caller=caller)

    def browse(self, turn):
        changes, contacts = self.owner.memory.Changes, self.owner.contacts.ListContacts
        page = self.time("Changes, a page", changes, memory_pb2.ChangesRequest())
        following = memory_pb2.ChangesRequest(page_token=page.next_page_token)
        self.time("Changes, the next page", changes, following)
        for name, query in {
            "Contacts, a page": "",
            "Contacts, searched by id": self.callers[turn],
            "Contacts, searched by a common word": "family",
            "Contacts, searched by a rare word": "phthalates",
            "Contacts, searched in vain": "zyzzyva",
        }.items():
            found = self.time(name, contacts, contact_pb2.ListContactsRequest(query=query))
            self.contacts_found[name] = len(found.contacts)

    def figures(self):
        """After a Recall of as many callers as fill the cache."""
        self.runtime.times(AGENT, [(caller, "hello") for caller in self.callers[:3_000]])
        medians = {name: statistics.median(times) for name, times in self.times.items()}
        megabytes = _anonymous_megabytes(self.server.pid)
        return {"ms": medians, "found": self.contacts_found, "megabytes": megabytes}


def _each_file(folder, use):
    for path in folder.rglob("*"):
        # PostgreSQL removes old parts of its log as it runs.
        with suppress(FileNotFoundError):
            if path.is_file():
                with path.open("rb") as file:
                    use(file)


def _anonymous_megabytes(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("RssAnon")) / 1000
