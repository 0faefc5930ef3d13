from dataclasses import dataclass
from datetime import datetime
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

    def category(self, name: str) -> Category | None:
        return self._categories.get(name_key(name))

    def forgets(self, name: str) -> bool:
        return name_key(name) in map(name_key, self.forget)

    @cached_property
    def protects(self) -> bool:
        """Whether any category is for verified calls only."""
        return any(category.verified_only for category in self.remember)

    @cached_property
    def _categories(self) -> dict[str, Category]:
        return {name_key(category.name): category for category in self.remember}


@dataclass(frozen=True)
class PolicyLayer:
    policy: Policy
    revision: int
    updated_at: datetime


Layers = dict[Layer, PolicyLayer]
