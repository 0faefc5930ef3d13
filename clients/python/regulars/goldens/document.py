"""YAML or JSON whose every part knows its line, so that an error can name it."""

import difflib
from collections.abc import Collection
from dataclasses import dataclass

import yaml


class BadGoldens(ValueError):
    def __init__(self, line: int, field: str, problem: str) -> None:
        super().__init__(f"line {line}: {field + ' ' if field else ''}{problem}")


@dataclass(frozen=True)
class Part:
    """Scalars stay text, so a caller's `No` is not false and `007` keeps its zeros."""

    node: yaml.Node
    field: str = ""

    @classmethod
    def parse(cls, text: str) -> "Part":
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
            raise BadGoldens(mark.line + 1 if mark else 1, "this", problem) from None
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            raise BadGoldens(line, "this", "has a control character") from None
        except RecursionError:
            raise BadGoldens(1, "the file", "is nested too deeply") from None
        if node is None:
            raise BadGoldens(1, "the file", "is empty")
        return cls(node)

    @property
    def line(self) -> int:
        return int(self.node.start_mark.line) + 1

    def error(self, problem: str) -> BadGoldens:
        return BadGoldens(self.line, f"`{self.field}`" if self.field else "the file", problem)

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
        """One item may stand for a list of one."""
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
            if name in parts:
                raise Part(key, field).error("is given twice")
            parts[name] = Part(node, field)
        return parts

    def fields(self, required: Collection[str], optional: Collection[str]) -> dict[str, "Part"]:
        """A misspelt field is an error, since ignoring it would make a case pass unchecked."""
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

    def data(self, depth: int = 5) -> object:
        """As plain lists, dicts and text."""
        if depth == 0:
            raise self.error("is nested too deeply")
        if isinstance(self.node, yaml.MappingNode):
            return {name: part.data(depth - 1) for name, part in self.mapping().items()}
        if isinstance(self.node, yaml.SequenceNode):
            return [part.data(depth - 1) for part in self.items()]
        return self.node.value and self.text()
