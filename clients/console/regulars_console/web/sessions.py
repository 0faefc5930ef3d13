"""Who is signed in. Keys stay in this process's memory; a browser holds only a random id."""

import asyncio
import json
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from cryptography.fernet import Fernet, InvalidToken

from regulars.v1.entry_pb2 import Caller
from regulars_console.trial_call import TrialCall
from regulars_console.web.problems import STALE_LINK

IDLE_SECONDS = 2 * 3600
LIFE_SECONDS = 12 * 3600
SESSIONS_A_KEY = 100
_SUBMISSIONS_KEPT = 200
_PAGES_KEPT = 8


@dataclass
class Session:
    key: str = field(repr=False)
    # The first page that its role can see.
    home: str
    started: float
    seen: float
    form_token: str = field(default_factory=secrets.token_urlsafe)
    # Shown once, on the next page.
    notice: str = ""
    call: TrialCall | None = None
    # Held while a form is handled, so that a double click waits for the first click's outcome.
    submitting: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Where each recent submission led.
    submitted: OrderedDict[str, str] = field(default_factory=OrderedDict)
    # The last few pages that forms led to without changing anything, as status and body.
    shown: OrderedDict[str, tuple[int, bytes]] = field(default_factory=OrderedDict)
    _cipher: Fernet = field(default_factory=lambda: Fernet(Fernet.generate_key()))

    def note_submission(self, request_id: str, location: str) -> None:
        # The kept pages may show what has just been changed or erased.
        self.shown.clear()
        self.submitted[request_id] = location
        if len(self.submitted) > _SUBMISSIONS_KEPT:
            self.submitted.popitem(last=False)

    def keep_page(self, status: int, body: bytes) -> str:
        name = secrets.token_urlsafe(9)
        self.shown[name] = status, body
        if len(self.shown) > _PAGES_KEPT:
            self.shown.popitem(last=False)
        return name

    def seal(self, *parts: str) -> str:
        """Encrypts numbers and search terms for a URL, since browser history outlives a Reset."""
        return self._cipher.encrypt(json.dumps(parts, ensure_ascii=False).encode()).decode()

    def seal_caller(self, caller: Caller) -> str:
        return self.seal(caller.id, caller.number, caller.person)

    def unseal(self, sealed: str, count: int) -> list[str]:
        try:
            parts: list[str] = json.loads(self._cipher.decrypt(sealed.encode()))
        except InvalidToken:
            raise STALE_LINK.error() from None
        if len(parts) != count:
            raise STALE_LINK.error()
        return parts

    def unseal_caller(self, sealed: str) -> Caller:
        app_id, number, person = self.unseal(sealed, 3)
        return Caller(id=app_id, number=number, person=person)


class Sessions:
    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._by_id: dict[str, Session] = {}

    def start(self, key: str, home: str) -> str:
        self._by_id = {name: each for name, each in self._by_id.items() if self._live(each)}
        # Counted by key, so that nobody can crowd out another's sessions.
        same_key = [name for name, each in self._by_id.items() if each.key == key]
        if len(same_key) >= SESSIONS_A_KEY:
            self.end(same_key[0])
        session_id, now = secrets.token_urlsafe(), self._clock()
        self._by_id[session_id] = Session(key, home, now, now)
        return session_id

    def find(self, session_id: str) -> Session | None:
        session = self._by_id.get(session_id)
        if session and self._live(session):
            session.seen = self._clock()
            return session
        self.end(session_id)
        return None

    def end(self, session_id: str) -> None:
        self._by_id.pop(session_id, None)

    def _live(self, session: Session) -> bool:
        now = self._clock()
        return now - session.seen < IDLE_SECONDS and now - session.started < LIFE_SECONDS
