"""The records in the files and folders that were named."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from regulars.cli.errors import Exit, Failure
from regulars.cli.importing.json_records import JSON_SUFFIXES, JsonRecords, Place, Record, open_text

_NOT_JSON = (
    "Nothing was sent. A dashboard's CSV or workbook can't be read, so fetch the calls as JSON "
    "from the platform's API, as docs/moving-in.md shows. A CRM's table is for `regulars import`."
)


def records_in(paths: Iterable[Path]) -> Iterator[Record]:
    for path in paths:
        for file in _files_in(path) if path.is_dir() else [path]:
            try:
                yield from _records(file)
            except UnicodeDecodeError as error:
                message = f"{file} is not whole {error.encoding.upper()} text."
                raise Failure(message, Exit.BAD_INPUT, "Nothing was sent.") from None


def _files_in(folder: Path) -> list[Path]:
    # macOS leaves a hidden "._" twin of each file on other systems' disks.
    found = [f for f in folder.rglob("[!.]*") if f.suffix.lower() in JSON_SUFFIXES and f.is_file()]
    if not found:
        raise Failure(f"{folder} has no .json or .jsonl file.", Exit.BAD_INPUT, _NOT_JSON)
    return sorted(found)


def _records(file: Path) -> Iterator[Record]:
    with open_text(file) as stream:
        records = JsonRecords(str(file), stream)
        if records.is_empty:
            yield Record(Place(str(file), 1), {}, "the file is empty.")
        elif records.looks_like_json or file.suffix.lower() in JSON_SUFFIXES:
            yield from records
        else:
            raise Failure(f"{file} is not JSON.", Exit.BAD_INPUT, _NOT_JSON)
