"""A whole policy as a YAML or JSON file."""

import json
from pathlib import Path

import yaml
from google.protobuf.duration_pb2 import Duration

from regulars._document import BadDocument, Part
from regulars.cli.errors import Exit, Failure
from regulars.cli.files import read_text
from regulars.cli.output import plain, safe, word
from regulars.periods import period_text, read_period
from regulars.v1.policy_pb2 import VALUE_TYPE_UNSPECIFIED, Category, Policy, ValueType

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TYPES = ("string", "number", "boolean", "date")
_FIELDS = (
    "enabled",
    "remember",
    "forget",
    "tools",
    "languages",
    "model",
    "shared_with",
    "sharedWith",
)
_EXPIRY = ("expires_after", "expiresAfter")
_FLAGS = ("single", "required", "pinned", "verified_only", "verifiedOnly")


def read_policy(path: Path) -> Policy:
    try:
        return parse_policy(Part.parse(read_text(path)))
    except BadDocument as error:
        raise Failure(f"{path}, {error}", Exit.BAD_INPUT) from None


def parse_policy(part: Part) -> Policy:
    """Parses a policy in the proto's JSON form.

    A category may also be a bare name, and a type a plain word.
    """
    if not part.mapping():
        raise part.error("is empty")
    fields = part.fields((), _FIELDS)
    return Policy(
        enabled=_flag(fields["enabled"]) if "enabled" in fields else None,
        remember=map(_category, _list(fields.get("remember"))),
        forget=map(Part.text, _list(fields.get("forget"))),
        tools=map(Part.text, _list(fields.get("tools"))),
        languages=map(Part.text, _list(fields.get("languages"))),
        model=_text(fields.get("model")),
        shared_with=map(Part.text, _list(fields.get("shared_with") or fields.get("sharedWith"))),
    )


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
    if "expires_after" in data:
        data["expires_after"] = period_text(category.expires_after)
    return data if len(data) > 1 else category.name


def _category(part: Part) -> Category:
    if isinstance(part.node, yaml.ScalarNode):
        return Category(name=_name(part))
    fields = part.fields(["name"], ["description", "examples", "type", *_FLAGS, *_EXPIRY])
    flags = {name for name in _FLAGS if name in fields and _flag(fields[name])}
    return Category(
        name=_name(fields["name"]),
        description=_text(fields.get("description")),
        examples=map(Part.text, _list(fields.get("examples"))),
        type=_type(fields.get("type")),
        single="single" in flags,
        required="required" in flags,
        pinned="pinned" in flags,
        verified_only="verified_only" in flags or "verifiedOnly" in flags,
        expires_after=next((_period(fields[name]) for name in _EXPIRY if name in fields), None),
    )


def _period(part: Part) -> Duration:
    text = part.text()
    try:
        return read_period(text)
    except ValueError as error:
        raise part.error(f"is not a length of time: {error}") from None


def _name(part: Part) -> str:
    if part.blank:
        raise part.error("is empty")
    return part.text()


def _type(part: Part | None) -> ValueType.ValueType:
    if part is None or _text(part) in ("", "VALUE_TYPE_UNSPECIFIED"):
        return VALUE_TYPE_UNSPECIFIED
    return ValueType.Value("VALUE_TYPE_" + part.choice(_TYPES, "value_type_").upper())


def _flag(part: Part) -> bool:
    return _BOOLEANS[part.choice(_BOOLEANS)]


def _text(part: Part | None) -> str:
    return part.text() if part and part.node.value != "" else ""


def _list(part: Part | None) -> list[Part]:
    # Else `forget: payments, politics` would be one topic.
    if part and not isinstance(part.node, yaml.SequenceNode):
        raise part.error("must be a list, such as [one, two]")
    return part.items() if part else []
