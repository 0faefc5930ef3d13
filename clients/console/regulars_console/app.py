"""The web application."""

from starlette.applications import Starlette


def create_app(server: str) -> Starlette:
    return Starlette()
