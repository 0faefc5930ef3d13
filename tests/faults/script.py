"""What callers say in a sequence, and what the scripted model makes of it."""

from collections import deque

from tests.faults.choices import VALUES
from tests.faults.comparison import agree
from tests.faults.records import FACT, SUMMARY, TASK
from tests.faults.rig import word
from tests.support.scripted_model import Reply, add, invalidate, update

_ENDED = "That has ended"


def text_of(turn):
    """Has every value, so that the guards find each quote. Only its first word differs."""
    return ". ".join((turn.word, *VALUES, _ENDED))


class Script:
    """One step's readings. The oracle writes them down, and the model then acts them out."""

    def __init__(self, model, oracle, serials, outage):
        self._oracle, self._serials = oracle, serials
        self._readings, self._faults = deque(), []
        self.reader = None if outage else self._expect
        # Whether the latest reply tried to teach from a turn that was read already.
        self.retaught = False
        model.reset()
        model.default = (lambda _: Reply("Bad key", status=401)) if outage else self._answer

    def check(self):
        agree(self._faults, [])
        agree(f"{len(self._readings)} readings left", "0 readings left")

    def _expect(self, call, new):
        proposals = self._proposals(call, **new[-1].speech)
        ordinary = self._oracle.policies[call.agent].remember - self._oracle.secret_categories(call)
        self._readings.append((new, proposals, min(ordinary, default=None)))
        return proposals

    def _proposals(self, call, said, notes, closes_task):
        # The model can name only what it is shown, and names it by its words.
        heard = self._oracle.audible(call.agent, call.who, call.verified)
        oldest_first = sorted(heard, key=lambda row: row.since)
        proposals = []
        for category, (value, beside) in said.items():
            target = next((row for row in oldest_first if row.category == category), None)
            if value and (beside or not target or target.value == value):
                proposals.append((FACT, category, value, None))
            elif target:
                proposals.append((FACT, category, value, target))
        if closes_task and (task := next((r for r in oldest_first if r.kind == TASK), None)):
            proposals.append((TASK, "", None, task))
        return proposals + [(kind, "", word(next(self._serials)), None) for kind in sorted(notes)]

    def _answer(self, asked):
        if not self._readings:
            self._faults.append(f"a needless reading of {asked.caller_turns}")
            return Reply.of()
        new, proposals, category = self._readings.popleft()
        texts = list(map(text_of, new))
        if asked.caller_turns != texts:
            self._faults.append(f"read {asked.caller_turns} in place of {texts}")
            return Reply.of()
        earlier = [turn["caller"] for turn in asked.data.get("earlier_turns", [])]
        old = [text.partition(".")[0] for text in earlier if category and text not in texts]
        again = [add(category, said) for said in old[-1:]]
        self.retaught = bool(again)
        try:
            return _reply(proposals, asked.data["held"], texts[-1], again)
        except StopIteration:
            self._faults.append(f"shown only {asked.data['held']}")
            return Reply.of()


def _reply(proposals, held, quote, operations):
    notes = {}
    for kind, category, value, target in proposals:
        if target:
            wanted = {"category": category, "value": target.value}
            wanted = wanted if kind == FACT else {"open_task": target.value}
            place = next(each["n"] for each in held if wanted.items() <= each.items())
            ending = invalidate(place, quote, category)
            operations.append(update(place, category, value, quote) if value else ending)
        elif kind == FACT:
            operations.append(add(category, value, quote))
        else:
            notes[kind] = value
    return Reply.of(operations, notes.get(SUMMARY, ""), [notes[TASK]] if TASK in notes else [])
