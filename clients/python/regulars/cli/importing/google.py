"""Google Contacts' CSV, which numbers its fields: `Phone 1 - Label`, `Phone 1 - Value`."""

import re
from typing import NamedTuple

from regulars._text import name_key

_NUMBERED = re.compile(r"(\D+?)[\W_]*(\d+)[\W_]*(\D+)")
# Their label says what the value is, as in "Allergies" or "Spouse".
_NAMED_BY_LABEL = {"customfield", "event", "relation"}
_BOOKKEEPING = {"photo", "labels", "groupmembership", "fileas"}


class Layout(NamedTuple):
    """The positions of Google's columns in the header. All are empty for any other table."""

    phones: list[int]
    # The category of a column that is not named after it.
    names: dict[int, str]
    # For a column of values, the column that names each row's category.
    labels: dict[int, int]
    # The columns that hold no fact about the caller, or repeat one.
    unused: set[int]


def layout_of(header: list[str]) -> Layout:
    layout = Layout([], {}, {}, set())
    places = {
        (name_key(found[1]), found[2], name_key(found[3])): place
        for place, name in enumerate(header)
        if (found := _NUMBERED.fullmatch(name))
    }
    if not any((field, part) == ("phone", "value") for field, _, part in places):
        return layout
    for (field, n, part), place in places.items():
        if (field, part) == ("phone", "value"):
            layout.phones.append(place)
        elif part in ("value", "formatted"):
            layout.names[place] = _NUMBERED.sub(r"\1", header[place])
            label = places.get((field, n, "label"), places.get((field, n, "type")))
            if field in _NAMED_BY_LABEL and label is not None:
                layout.labels[place] = label
        elif part in ("label", "type") or (field, n, "formatted") in places:
            layout.unused.add(place)
    layout.unused.update(p for p, name in enumerate(header) if name_key(name) in _BOOKKEEPING)
    return layout


def values_in(cell: str) -> list[str]:
    """Splits a cell at ":::", since Google puts values that share a label in one cell."""
    return [value.strip() for value in cell.split(":::") if value.strip()]
