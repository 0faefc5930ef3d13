"""Past calls in the order that they were made, held on disk since an export can be huge."""

import hashlib
import sqlite3
from collections.abc import Iterator

from regulars.cli.importing.json_records import Place
from regulars.v1.memory_pb2 import RememberRequest


class Spool:
    def __init__(self) -> None:
        # SQLite gives a nameless database a private file, which no crash can leave behind.
        self._database = sqlite3.connect("")
        self._database.execute(
            "CREATE TABLE calls (digest UNIQUE, said_at, file, line, item, request)"
        )
        self._database.execute("CREATE INDEX in_order ON calls (said_at)")
        self._added = 0

    def close(self) -> None:
        self._database.close()

    def add(self, place: Place, call: RememberRequest) -> None:
        """Adds a call. Of two copies, it keeps the one with more in it, such as a summary."""
        same = RememberRequest(
            agent=call.agent, caller=call.caller, call_id=call.call_id, turns=call.turns
        )
        digest = hashlib.sha256(same.SerializeToString()).digest()
        said_at = max(
            [call.started_at.ToMicroseconds(), *(t.at.ToMicroseconds() for t in call.turns)]
        )
        file = place.file.encode(errors="backslashreplace").decode()
        self._database.execute(
            """INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (digest)
            DO UPDATE SET request = excluded.request
            WHERE length(excluded.request) > length(request)""",
            (digest, said_at, file, place.line, place.item, call.SerializeToString()),
        )
        self._added += 1

    @property
    def repeats(self) -> int:
        return self._added - len(self)

    def __len__(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM calls").fetchone()[0])

    def __iter__(self) -> Iterator[tuple[Place, RememberRequest]]:
        # All callers together, since only the server knows which spellings are one line.
        query = "SELECT file, line, item, request FROM calls ORDER BY said_at, rowid"
        for *place, request in self._database.execute(query):
            yield Place(*place), RememberRequest.FromString(request)
