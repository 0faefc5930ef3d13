"""YAML or JSON whose every part knows its line, so that an error can name it."""

import difflib
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

import yaml

# Where YAML needs a plain space: in an indent, and after a list's dash or a colon.
_ODD_SPACE = re.compile(r"^(?:[ -]*|[^#\n]*:)[\u00a0\u2000-\u200b\u202f\u205f\u3000]", re.MULTILINE)


class BadDocument(ValueError):
    def __init__(self, line: int, field: str, problem: str) -> None:
        super().__init__(f"line {line}: {field + ' ' if field else ''}{problem}")


@dataclass(frozen=True)
class Part:
    """One node of a document, with the path of its field.

    Scalars stay text, so a caller's `No` is not false and `007` keeps its zeros.
    """

    node: yaml.Node
    field: str = ""

    @classmethod
    def parse(cls, text: str) -> "Part":
        _check_spaces(text)
        try:
            # JSON may be indented with tabs, and has none in its strings.
            source = text.replace("\t", " ") if text.lstrip().startswith("{") else text
            node = yaml.compose(source, yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            problem = f"is not valid YAML: {error.problem}"
            if "mapping values" in problem:
                problem += ' (put text that has ": " in quotes)'
            elif "'\\t'" in problem:
                problem += " (indent with spaces, not tabs)"
            raise BadDocument(mark.line + 1 if mark else 1, "this", problem) from None
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            raise BadDocument(line, "this", "has a control character") from None
        except RecursionError:
            raise BadDocument(1, "the file", "is nested too deeply") from None
        if node is None:
            raise BadDocument(1, "the file", "is empty")
        return cls(node)

    @property
    def line(self) -> int:
        return int(self.node.start_mark.line) + 1

    def error(self, problem: str) -> BadDocument:
        return BadDocument(self.line, f"`{self.field}`" if self.field else "the file", problem)

    def choice(self, choices: Collection[str], prefix: str = "") -> str:
        """Returns the text in lower case and without the prefix. It must be one of `choices`."""
        if (word := self.text().lower().removeprefix(prefix)) not in choices:
            raise self.error(f'must be one of {", ".join(choices)}, not "{self.text()}"')
        return word

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.error("must be text (put it in quotes if it has a colon or brackets)")
        if not (text := str(self.node.value).strip()):
            raise self.error("is empty")
        try:
            # JSON spells an emoji as two escapes.
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            raise self.error("has half of a character") from None

    def items(self) -> list["Part"]:
        """Returns a list's items. A single item may stand for a list of one."""
        if not isinstance(self.node, yaml.SequenceNode):
            return [self]
        return [Part(node, f"{self.field}[{n}]") for n, node in enumerate(self.node.value)]

    def mapping(self) -> dict[str, "Part"]:
        if not isinstance(self.node, yaml.MappingNode):
            raise self.error("must be a mapping, written as `name: value`")
        parts: dict[str, Part] = {}
        for key, node in self.node.value:
            name = Part(key, self.field).text()
            field = f"{self.field}.{name}".removeprefix(".")
            if self.node.flow_style and not _has_colon(key, node):
                raise Part(key, self.field).error(
                    f'has "{name}" with no value: inside {{ }}, put text that has a comma in quotes'
                )
            if name in parts:
                raise Part(key, field).error("is given twice")
            parts[name] = Part(node, field)
        return parts

    def fields(self, required: Collection[str], optional: Collection[str]) -> dict[str, "Part"]:
        """Returns a mapping's fields by name, without the optional ones that are blank.

        A misspelt field is an error, since ignoring it would make a case pass unchecked.
        """
        known, parts = [*required, *optional], self.mapping()
        for (key, _), (name, part) in zip(self.node.value, parts.items(), strict=True):
            if name not in known:
                close = difflib.get_close_matches(name, known, 1)
                hint = f"did you mean `{close[0]}`?" if close else f"use {', '.join(known)}"
                raise Part(key, part.field).error(f"is not a field: {hint}")
        for name in required:
            if name not in parts:
                raise self.error(f"needs `{name}`")
        return {name: part for name, part in parts.items() if name in required or not part.blank}

    @property
    def blank(self) -> bool:
        unquoted = isinstance(self.node, yaml.ScalarNode) and not self.node.style
        return unquoted and self.node.value in ("", "null", "~")


def _has_colon(key: yaml.Node, value: yaml.Node) -> bool:
    source = key.end_mark.buffer or ""
    return ":" in source[key.end_mark.pointer : value.end_mark.pointer]


def _check_spaces(text: str) -> None:
    """Refuses no-break spaces and their like where YAML needs a plain space.

    Text copied from a web page looks right, but YAML takes such spaces for letters.
    """
    odd = {found.end() - 1 for found in _ODD_SPACE.finditer(text)}
    with suppress(yaml.YAMLError):
        for token in yaml.scan(text.replace("\t", " ")) if odd else ():
            if isinstance(token, yaml.ScalarToken) and not token.plain:
                start, end = token.start_mark, token.end_mark
                odd -= set(range(start.index, end.index) if start and end else ())
    if odd:
        line, code = text.count("\n", 0, min(odd)) + 1, ord(text[min(odd)])
        problem = f"has a no-break space or its like (U+{code:04X}): type a plain space there"
        raise BadDocument(line, "this", problem)
