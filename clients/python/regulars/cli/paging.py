"""Walking the API's pages."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Protocol, TypeVar

import click

from regulars.cli.output import say

_LARGEST_PAGE = 1_000


class _Request(Protocol):
    page_size: int
    page_token: str


class _Page(Protocol):
    next_page_token: str


R = TypeVar("R", bound=_Request)
P = TypeVar("P", bound=_Page)
T = TypeVar("T")

limit_option = click.option(
    "--limit",
    "-n",
    type=click.IntRange(min=0),
    default=50,
    metavar="N",
    help="At most this many; 0 is all. [default: 50]",
)


def pages(rpc: Callable[[R], P], request: R, size: int = _LARGEST_PAGE) -> Iterator[P]:
    request.page_size = size
    while True:
        page = rpc(request)
        yield page
        if not page.next_page_token:
            return
        request.page_token = page.next_page_token


def listed(
    rpc: Callable[[R], P], request: R, items: Callable[[P], Iterable[T]], limit: int
) -> list[T]:
    """Returns the first `limit` items, and prints a note on stderr if there are more."""
    size = min(limit + 1, _LARGEST_PAGE) if limit else _LARGEST_PAGE
    everything = chain.from_iterable(map(items, pages(rpc, request, size)))
    found = list(islice(everything, limit or None))
    if next(everything, None) is not None:
        say(f"These are the newest {limit:,}. --limit 0 lists all.", err=True)
    return found
