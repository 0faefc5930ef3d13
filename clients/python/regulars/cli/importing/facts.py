"""Reads a table's rows as each caller's facts, and reports whatever can't be trusted."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from regulars.cli.dates import has_century, read_date, readings
from regulars.cli.importing.columns import Columns, column_key
from regulars.cli.importing.google import values_in
from regulars.cli.importing.numbers import NumberColumn, read_id
from regulars.cli.importing.sheet import Row
from regulars.cli.importing.tally import Problem
from regulars.cli.policy_edits import find_category
from regulars.v1.policy_pb2 import VALUE_TYPE_DATE, VALUE_TYPE_NUMBER, Policy

# "None" is not among them: under allergies it is a fact. And "Nan" is a name.
_BLANK = re.compile(r"|-+|[–—]|#?(?i:n/a)|NULL|null|NaN|nan|\\N")
_FORMULA_ERROR = re.compile(r"#(REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|¡\w+!|¿\w+\?|##+)")
_EXPONENT = re.compile(r"-?\d([.,]\d+)?[eE][+-]?\d{1,2}")
_NAMES = {"name", "firstname", "givenname", "fullname", "nombre"}


class Fact(NamedTuple):
    row: int
    column: str
    app_id: str
    number: str
    person: str
    category: str
    value: str
    since: datetime | None


class _Unreadable(Exception):
    """A cell or row that can't be read. Its arguments are the column's name and the cause."""


class FactReader:
    def __init__(
        self,
        header: list[str],
        rows: list[Row],
        columns: Columns,
        policy: Policy,
        region: str,
        day_first: bool | None,
    ) -> None:
        self.problems: list[Problem] = []
        self._header, self._rows, self._columns = header, rows, columns
        self._numbers = NumberColumn((n for row in rows for _, n in self._numbers_in(row)), region)
        self._line = cache(self._numbers.line)
        self._day_first = day_first
        self._order_of = cache(self._order_in_column)
        self._date = cache(read_date)
        self._category = cache(lambda name: find_category(policy, name))

    def by_caller(self) -> dict[str, list[Fact]]:
        """Returns each caller's facts, oldest first, under a key that is the same on every run."""
        callers = defaultdict(list)
        for row in self._rows:
            try:
                facts = list(self._facts(row))
            except _Unreadable as error:
                self.problems.append(Problem(row.number, *error.args))
                continue
            for fact in facts:
                who = f"id:{fact.app_id}" if fact.app_id else f"line:{self._line(fact.number)}"
                callers[f"{who}\n{fact.person.casefold()}"].append(fact)
        for facts in callers.values():
            if all(fact.since for fact in facts):
                facts.sort(key=lambda fact: fact.since or datetime.min)
        return {key: facts for key, facts in callers.items() if self._is_one_person(facts)}

    def _facts(self, row: Row) -> Iterator[Fact]:
        width = max(place for place, name in enumerate(self._header) if name) + 1
        if any(row.cells[width:]):
            raise _Unreadable("", "it has more cells than the header. Is a separator unquoted?")
        roles = self._columns.roles
        categories = self._columns.categories or {roles["value"]: self._cell(row, "category")}
        filled = {place: name for place, name in categories.items() if _at(row, place)}
        if not filled:
            return
        callers = self._callers(row)
        person, since = self._cell(row, "person"), None
        if cell := self._cell(row, "since"):
            since = self._date_in(cell, roles["since"])
        for place, name in filled.items():
            for category, cell in self._labelled(row, place, name):
                try:
                    value = self._value(cell, place, category)
                except _Unreadable as error:
                    self.problems.append(Problem(row.number, *error.args))
                    continue
                for caller in callers:
                    column = self._header[place]
                    yield Fact(row.number, column, *caller, person, category, value, since)

    def _callers(self, row: Row) -> list[tuple[str, str]]:
        """Returns the row's callers as (id, number). With no id, each phone line is a caller."""
        id_cell, numbers = self._cell(row, "id"), self._numbers_in(row)
        if id_cell:
            app_id = self._read(read_id, self._columns.roles["id"], id_cell)
            return [(app_id, self._read(self._numbers.read, *numbers[0]) if numbers else "")]
        if not numbers:
            raise _Unreadable("", "it has no number or id.")
        lines = {}
        for place, cell in numbers:
            try:
                number = self._read(self._numbers.read, place, cell)
                lines[self._line(number)] = number
            except _Unreadable as error:
                self.problems.append(Problem(row.number, *error.args))
        return [("", number) for number in lines.values()]

    def _numbers_in(self, row: Row) -> list[tuple[int, str]]:
        places = (self._columns.roles.get("number"), *self._columns.other_numbers)
        return [(p, cell) for p in places if p is not None for cell in values_in(_at(row, p))]

    def _labelled(self, row: Row, place: int, name: str) -> Iterable[tuple[str, str]]:
        """Returns a (category, value) pair for each value in a cell."""
        values, label = values_in(row.cells[place]), self._columns.labels.get(place)
        labels = [] if label is None else values_in(_at(row, label).replace("* ", ""))
        if len(labels) != len(values):
            labels = [labels[0] if len(labels) == 1 else name] * len(values)
        return zip(labels, values, strict=True)

    def _read(self, read: Callable[[str], str], place: int, cell: str) -> str:
        try:
            if _FORMULA_ERROR.fullmatch(cell):
                raise ValueError("it is a spreadsheet's error")
            return read(cell)
        except ValueError as error:
            raise _Unreadable(self._header[place], f"{error}.") from None

    def _value(self, cell: str, place: int, category: str) -> str:
        if _FORMULA_ERROR.fullmatch(cell):
            raise _Unreadable(self._header[place], "it is a spreadsheet's error.")
        known = self._category(category)
        if known and known.type == VALUE_TYPE_DATE:
            day = self._date_in(cell, place).date()
            # The server chooses the century, as it does for a call.
            return day.isoformat() if has_century(cell) else f"{day:%d-%b-%y}"
        if known and known.type == VALUE_TYPE_NUMBER and _EXPONENT.fullmatch(cell):
            return format(Decimal(cell.replace(",", ".")), "f")
        return cell

    def _date_in(self, cell: str, place: int) -> datetime:
        try:
            return self._date(cell, self._order_of(place))
        except ValueError:
            unclear = len(readings(cell, self._order_of(place))) > 1
            raise _Unreadable(
                self._header[place],
                "the day or the month could come first. Add --dates dmy or --dates mdy."
                if unclear
                else "it is not a whole date, such as 2024-03-27.",
            ) from None

    def _order_in_column(self, place: int) -> bool | None:
        """Whether the day comes first, if the options or a date such as 27/03/2024 tell."""
        if self._day_first is not None:
            return self._day_first
        dates = (re.match(r"(\d\d?)[./-](\d\d?)[./-]\d", _at(row, place)) for row in self._rows)
        orders = {int(d[1]) > 12 for d in dates if d and max(int(d[1]), int(d[2])) > 12}
        return orders.pop() if len(orders) == 1 else None

    def _is_one_person(self, facts: list[Fact]) -> bool:
        """Whether a caller's rows all give the same name. If not, each row gets a problem.

        A mother's and a son's rows on one line must not become one list of allergies.
        """
        names = defaultdict(set)
        for fact in facts:
            if column_key(fact.category) in _NAMES and not (fact.app_id or fact.person):
                names[column_key(fact.category)].add(column_key(fact.value))
        if all(len(values) == 1 for values in names.values()):
            return True
        cause = "this number has rows with different names. Tell them apart with --person-column."
        self.problems += [Problem(row, "", cause) for row in {fact.row for fact in facts}]
        return False

    def _cell(self, row: Row, role: str) -> str:
        place = self._columns.roles.get(role)
        return "" if place is None else _at(row, place)


def _at(row: Row, place: int) -> str:
    cell = row.cells[place] if place < len(row.cells) else ""
    return "" if _BLANK.fullmatch(cell) else cell
