"""Which column of a table means what."""

import re
import unicodedata
from dataclasses import dataclass, field

from regulars.cli.errors import Exit, Failure
from regulars.cli.importing.google import layout_of

_USUAL_NAMES = {
    "number": re.compile(
        r"(caller|contact|customer|patient|client|primary|main|home|work)?"
        r"((tele)?phone|mobile(phone)?|cell(phone)?|tel|whatsapp)(number|no)?\d?"
        r"|(caller|contact)?number|caller|msisdn|phone\d+value"
        r"|(numero(de)?)?(telefono|telefone|telefon|movil|celular)(movil|nummer)?"
    ),
    "id": re.compile(r"(app|contact|customer|patient|client|user|external)?id"),
    "person": re.compile("person"),
    "category": re.compile("category|categoria"),
    "value": re.compile("value|valor"),
    "since": re.compile("since|desde"),
}
_PHONE_NUMBER = re.compile(r"[+(]*\d([ ().-]{0,2}\d){6}")


@dataclass(frozen=True)
class ColumnOptions:
    """The column options. A column that they don't name is recognised by its usual names."""

    number: str | None = None
    id: str | None = None
    person: str | None = None
    category: str | None = None
    value: str | None = None
    since: str | None = None
    renamed: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    dates: str | None = None

    def is_header(self, cells: list[str]) -> bool:
        if named := self.number or self.id:
            return column_key(named) in map(column_key, cells)
        # A caller's row may have a label, such as "Mobile", beside the number.
        if any(map(_PHONE_NUMBER.match, cells)):
            return False
        return bool(_usual("number", cells) or _usual("id", cells))


@dataclass(frozen=True)
class Columns:
    """The position in the header of each column, by what it is used for."""

    roles: dict[str, int]
    # In a table with one column a category.
    categories: dict[int, str]
    unused: tuple[str, ...] = ()
    # Further numbers of the same caller.
    other_numbers: tuple[int, ...] = ()
    # For a column of values, the column that names each row's category.
    labels: dict[int, int] = field(default_factory=dict)


def column_key(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())


def find_columns(header: list[str], options: ColumnOptions) -> Columns:
    skipped = {place for name in options.skip for place in _places(header, name)}
    renamed: dict[int, str] = {}
    for pair in options.renamed:
        name, _, category = pair.rpartition("=")
        if not name or not category.strip():
            raise Failure("--map takes COLUMN=CATEGORY.", Exit.BAD_INPUT)
        renamed |= dict.fromkeys(_places(header, name), category.strip())
    wanted = {place for name in options.only for place in _places(header, name)}

    google = layout_of(header)
    phones = [place for place in google.phones if place not in skipped | renamed.keys()]
    roles = _roles(header, options, taken={*skipped, *renamed, *phones[1:]})
    other_numbers = () if options.number else tuple(phones[1:])
    left = [
        place
        for place, name in enumerate(header)
        if name and place not in {*roles.values(), *skipped, *other_numbers}
    ]
    if "category" in roles:
        if renamed or wanted:
            raise Failure("--map and --only are for one column a category.", Exit.BAD_INPUT)
        return Columns(roles, {}, tuple(header[place] for place in left), other_numbers)
    idle = {*google.unused, *phones} - wanted - renamed.keys()
    categories = {
        place: renamed.get(place) or google.names.get(place, header[place])
        for place in left
        if place not in idle and (not wanted or place in wanted or place in renamed)
    }
    if not categories:
        raise Failure("No column of facts is left to import.", Exit.BAD_INPUT)
    unused = tuple(header[place] for place in left if place in idle)
    labels = {place: label for place, label in google.labels.items() if place not in renamed}
    return Columns(roles, categories, unused, other_numbers, labels)


def _roles(header: list[str], options: ColumnOptions, taken: set[int]) -> dict[str, int]:
    named = {
        role: _places(header, name) for role in _USUAL_NAMES if (name := getattr(options, role))
    }
    taken = taken.union(*named.values())
    found = {role: [p for p in _usual(role, header) if p not in taken] for role in _USUAL_NAMES}
    if options.number:
        found["id"] = []
    if options.id and len(found["number"]) > 1:
        found["number"] = []
    found |= named
    if not (found["category"] and found["value"]):
        if options.category or options.value:
            raise Failure("Give both --category-column and --value-column.", Exit.BAD_INPUT)
        if lone := found["category"] or found["value"]:
            name = header[lone[0]]
            raise Failure(
                f"The column {name} suggests one fact a row, which needs a category and a value.",
                Exit.BAD_INPUT,
                "Name them with --category-column and --value-column. If it holds facts like the "
                f"other columns, add --map '{name}=CATEGORY'.",
            )
    if not (found["id"] or found["number"]):
        hint = "Name one with --number-column or --id-column."
        raise Failure("No column is left to tell who each row is about.", Exit.BAD_INPUT, hint)
    if found["id"] and found["number"] and not options.id:
        # Facts filed under a CRM's record id would never be recalled by a phone call.
        id_name, number_name = header[found["id"][0]], header[found["number"][0]]
        raise Failure(
            f"Callers could be known by the column {id_name} or by {number_name}.",
            Exit.BAD_INPUT,
            f"If your agent sends that id, add --id-column '{id_name}'. If it sends only the "
            f"number, add --number-column '{number_name}' --skip '{id_name}'.",
        )
    for role, places in found.items():
        if len(places) > 1:
            names = " or ".join(header[place] for place in places)
            hint = f"Name one with --{role}-column."
            raise Failure(f"The {role} could be in the column {names}.", Exit.BAD_INPUT, hint)
    return {role: places[0] for role, places in found.items() if places}


def _usual(role: str, header: list[str]) -> list[int]:
    return [p for p, name in enumerate(header) if _USUAL_NAMES[role].fullmatch(column_key(name))]


def _places(header: list[str], name: str) -> list[int]:
    places = [p for p, each in enumerate(header) if each and column_key(each) == column_key(name)]
    if not places:
        hint = f"The columns are: {', '.join(filter(None, header))}"
        raise Failure(f"There is no column {name}.", Exit.BAD_INPUT, hint)
    return places
