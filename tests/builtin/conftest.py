import pytest

from regulars.v1 import memory_pb2

CLINIC = [
    {"name": "first_name", "single": True},
    "allergies",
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

    def facts(self):
        """The current values of each category."""
        facts = {}
        for fact in self.api.recall(limit=100).facts:
            facts.setdefault(fact.entry.category, []).append(fact.entry.value)
        return {category: sorted(values) for category, values in facts.items()}

    def after(self, *lines, **fields):
        self.call(*lines, **fields)
        return self.facts()


@pytest.fixture
def line_of(api):
    def line_of(*remember, **policy):
        api.publish(remember=remember, **policy)
        return Line(api)

    return line_of


@pytest.fixture
def clinic(line_of):
    return line_of(*CLINIC, forget=["payments"])
