"""Imports the libraries that take longest, so that site/python.js can keep Python's memory with them in it.

A snapshot cannot hold compiled code, so nothing here may import pydantic or msgpack, or Companion, which uses both.
"""

import re
import sys
from importlib import import_module
from pathlib import Path

from companion.host.imports import lasting

MODULES = (
    "annotated_types",
    "asyncio",
    "calendar",
    "csv",
    "decimal",
    "flet.canvas",
    "flet.components.component",
    "flet.controls.object_patch",
    "flet.pubsub",
    "fractions",
    "gettext",
    "hashlib",
    "importlib.metadata",
    "importlib.readers",
    "secrets",
    "sqlalchemy.dialects.sqlite",
    "sqlalchemy.orm",
    "sqlite3",
    "tempfile",
    "typing_inspection.introspection",
    "unicodedata",
    "uuid",
    "zoneinfo",
)


def preload() -> bool:
    """Whether a snapshot may be taken now."""
    with lasting():
        for name in MODULES:
            import_module(name)
        # Flet imports each of its names when it is first used.
        flet = import_module("flet")
        for source in Path(__file__).parents[2].glob("app/**/*.py"):
            for name in re.findall(r"\bft\.(\w+)", source.read_text(encoding="utf-8")):
                getattr(flet, name)
    return not any(str(getattr(module, "__file__", "")).endswith(".so") for module in list(sys.modules.values()))
