"""A whole policy as a YAML or JSON file."""

import json
from pathlib import Path
from typing import Any

import yaml
from google.protobuf.json_format import ParseDict, ParseError

from regulars.cli.errors import Exit, Failure
from regulars.cli.files import read_text
from regulars.cli.output import plain, safe, word
from regulars.v1.policy_pb2 import Category, Policy

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LISTS = {"remember", "forget", "tools", "languages", "examples"}
_FLAGS = {"enabled", "single", "required", "pinned", "verified_only", "verifiedOnly"}
_EMPTY = (None, "", "null", "~")


class _TextLoader(yaml.BaseLoader):
    """Every scalar stays text, so `languages: [no]` is Norwegian."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        return _unique([(key.value, mapping[key.value]) for key, _ in node.value])


def read_policy(path: Path) -> Policy:
    text = read_text(path)
    try:
        if path.suffix.lower() == ".json":
            return parse_policy(json.loads(text, object_pairs_hook=_unique))
        return parse_policy(yaml.load(text, _TextLoader))
    except (ValueError, ParseError, RecursionError, yaml.YAMLError) as error:
        cause = " ".join(str(error).replace('in "<unicode string>", ', "at ").split())
        raise Failure(f"{path}: {cause}", Exit.BAD_INPUT) from None


def parse_policy(data: object) -> Policy:
    """As the proto's JSON, where a category may also be a bare name and a type a plain word."""
    fields = _fields(data, "a policy")
    fields["remember"] = [_category(each) for each in fields.get("remember", [])]
    return ParseDict(fields, Policy())


def policy_yaml(policy: Policy) -> str:
    data = {"enabled": True} | plain(policy, defaults=False)
    data["remember"] = [_brief(category) for category in policy.remember]
    # PyYAML leaves the marks that reorder text as they are, unless it escapes all but ASCII.
    text = json.dumps(data, ensure_ascii=False)
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=safe(text) == text, width=100)


def _brief(category: Category) -> object:
    data = plain(category, defaults=False)
    if (kind := word(data.pop("type", "string"), "VALUE_TYPE")) != "string":
        data["type"] = kind
    return data if len(data) > 1 else category.name


def _category(data: object) -> dict[str, Any]:
    fields = _fields({"name": data} if isinstance(data, str) else data, "a category")
    if isinstance(kind := fields.get("type"), str):
        fields["type"] = "VALUE_TYPE_" + kind.upper().removeprefix("VALUE_TYPE_")
    return fields


def _fields(data: object, what: str) -> dict[str, Any]:
    if not isinstance(data, dict) or not data:
        raise ValueError(f"{what} must be a mapping of fields, as `regulars policy get` prints")
    fields = {name: value for name, value in data.items() if value not in _EMPTY}
    for name, value in fields.items():
        if name in _FLAGS and isinstance(value, str):
            fields[name] = _BOOLEANS.get(value.lower(), value)
        elif name in _LISTS and not isinstance(value, list):
            raise ValueError(f"`{name}` must be a list, such as [one, two]")
    return fields


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for name, value in pairs:
        if name in mapping:
            raise ValueError(f"`{name}` is given twice")
        mapping[name] = value
    return mapping
