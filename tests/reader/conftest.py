import re

import pytest

from regulars.v1 import entry_pb2, memory_pb2

CLINIC = [
    {"name": "first_name", "single": True},
    "allergies",
    "medications",
    "preferences",
    "usual doctor",
    "their job",
    "who they live with",
]


class Line:
    """One caller of an agent that has no language model."""

    def __init__(self, api):
        self.api = api

    def holds(self, category, value):
        return self.api.write(category, value)

    def call(self, *lines, **fields):
        response = self.api.remember(*lines, **fields)
        assert response.outcome == memory_pb2.OUTCOME_REMEMBERED, response.failure
        return response

    def changes(self, *lines, **fields):
        """What a call does to facts, leaving out its summary and tasks."""
        operations = self.call(*lines, **fields).operations
        return [each for each in operations if each.entry.kind == entry_pb2.KIND_FACT]

    def facts(self):
        """The current values of each category."""
        facts = {}
        for fact in self.api.recall(limit=100).facts:
            facts.setdefault(fact.entry.category, []).append(fact.entry.value)
        return {category: sorted(values) for category, values in facts.items()}

    def after(self, *lines, **fields):
        self.call(*lines, **fields)
        return self.facts()

    def has_only(self, wanted):
        """Asserts that each category has one fact for each of its patterns, and nothing else."""
        facts = self.facts()
        assert {name: len(values) for name, values in facts.items()} == {
            name: len(patterns.split(" & ")) for name, patterns in wanted.items()
        }, facts
        for name, patterns in wanted.items():
            for pattern in patterns.split(" & "):
                assert any(re.search(pattern, value, re.I) for value in facts[name]), facts


@pytest.fixture
def line_of(api):
    def line_of(*remember, **policy):
        api.publish(remember=remember, **policy)
        return Line(api)

    return line_of


@pytest.fixture
def clinic(line_of):
    return line_of(*CLINIC, forget=["payments"])
