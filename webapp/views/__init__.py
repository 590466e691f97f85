"""Each module in here is one area of the site, with its `blueprint`."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import walk_packages

from flask import Blueprint


def blueprints() -> Iterator[Blueprint]:
    for module in walk_packages(__path__, f"{__name__}."):
        if not module.ispkg:
            yield import_module(module.name).blueprint
