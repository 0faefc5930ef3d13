from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property

from regulars_service.domain.text import name_key


class ValueType(StrEnum):
    STRING = "string"
    NUMBER = "number"
    BOOLEAN = "boolean"
    DATE = "date"


class Layer(StrEnum):
    PERSONAL = "personal"
    TEAM = "team"
    PRODUCTION = "production"


@dataclass(frozen=True)
class Category:
    name: str
    description: str = ""
    examples: tuple[str, ...] = ()
    type: ValueType = ValueType.STRING
    single: bool = False
    required: bool = False
    pinned: bool = False
    verified_only: bool = False
    expires_after: timedelta | None = None


@dataclass(frozen=True)
class Policy:
    enabled: bool = True
    remember: tuple[Category, ...] = ()
    forget: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    # "openai:NAME", "anthropic:NAME", or empty for the server's.
    model: str = ""
    # BCP 47 tags, such as "es" or "pt-BR".
    languages: tuple[str, ...] = ()
    # The agents that may recall this one's entries.
    shared_with: tuple[str, ...] = ()

    def category(self, name: str) -> Category | None:
        return self._categories.get(name_key(name))

    def forgets(self, name: str) -> bool:
        return name_key(name) in map(name_key, self.forget)

    @cached_property
    def protected(self) -> frozenset[str]:
        """The keys of the categories that are for verified calls only."""
        return frozenset(key for key, each in self._categories.items() if each.verified_only)

    @cached_property
    def _categories(self) -> dict[str, Category]:
        return {name_key(category.name): category for category in self.remember}


@dataclass(frozen=True)
class Grants:
    """An agent's live policy, and those of the agents that share their memory with it."""

    agent: str
    policy: Policy
    givers: Mapping[str, Policy] = field(default_factory=dict)

    @cached_property
    def policies(self) -> dict[str, Policy]:
        """The policies by agent, with this agent's own first."""
        return {self.agent: self.policy, **self.givers}


@dataclass(frozen=True)
class PolicyLayer:
    policy: Policy
    revision: int
    updated_at: datetime


Layers = dict[Layer, PolicyLayer]
