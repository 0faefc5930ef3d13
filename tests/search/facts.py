"""Invented callers' facts, and a quick way to store many."""

import uuid
from datetime import UTC, datetime, timedelta

from regulars.v1 import memory_pb2
from tests.support.api import AGENT, NUMBER

ALLERGY = "Allergic to penicillin"
# It shares no word with the allergy, so only meaning can find it.
ANTIBIOTICS = "could I have antibiotics?"
SMALL_TALK = [
    "Prefers morning appointments", "Parks in the north car park", "Has a dog called Bruno",
    "Works as a bus driver", "Supports the local football team", "Lives near the old mill",
    "Has a daughter at university", "Likes reminders by text message", "Plays chess on Sundays",
    "Recently moved house", "Pays by direct debit", "Grows tomatoes on an allotment",
    "Sings in a choir", "Is learning Italian", "Went to Norway in the summer",
    "Drinks tea without sugar", "Cycles to work", "Has a twin brother", "Reads crime novels",
    "Wants letters in large print", "Volunteers at the library", "Collects old maps",
    "Is renovating the kitchen", "Dislikes hold music", "Keeps bees", "Was born in Leeds",
    "Goes swimming on Fridays", "Has a new email address", "Paints watercolours",
    "Is saving for a camper van",
]  # fmt: skip


def days_ago(days):
    return datetime.now(UTC) - timedelta(days=days)


def store(api, values, caller=NUMBER, agent=AGENT, **fields):
    """One Import. Each fact is a minute newer than the one before, unless `since` is given."""
    entries = [
        {
            "id": str(uuid.uuid4()),
            "agent": agent,
            "caller": {"number": caller},
            "category": f"f{place}",
            "value": value,
            "confidence": 1,
            "since": days_ago(1) + timedelta(minutes=place),
        }
        | fields
        for place, value in enumerate(values)
    ]
    api.memory.Import(memory_pb2.ImportRequest(entries=entries))


def by_meaning(api, query=ANTIBIOTICS, **fields):
    """The best fact's value, or None while Recall is degraded."""
    reply = api.recall(query, **fields)
    return None if reply.degraded else reply.facts[0].entry.value
