"""Functions that build the console's URLs."""

from urllib.parse import quote, urlencode


def link(path: str, /, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value})
    return f"{path}?{given}" if given else path


def agent_path(agent: str) -> str:
    return f"/agents/{quote(agent, safe='')}"


def contact_path(contact_id: str) -> str:
    return f"/contacts/{quote(contact_id, safe='')}"


def entry_path(contact_id: str, entry_id: str) -> str:
    return f"{contact_path(contact_id)}/entries/{quote(entry_id, safe='')}"
