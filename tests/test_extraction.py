"""Translators are given what `pybabel extract` finds, so it has to find every message."""

import ast
import re
from pathlib import Path

from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po
from jinja2 import Environment, nodes

ROOT = Path(__file__).parents[1]
# How many of each function's first arguments are written out.
LITERALS = {"message": 1, "plural": 2, "in_context": 2, "plural_in_context": 3}


def python_calls(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", None)) in LITERALS:
            yield name, [each.value if isinstance(each, ast.Constant) else None for each in node.args]


def template_calls(source):
    for node in Environment().parse(source).find_all(nodes.Call):
        if (name := getattr(node.node, "name", None)) in LITERALS:
            yield name, [each.value if isinstance(each, nodes.Const) else None for each in node.args]


def script_calls(source):
    """A long message is several strings with + between them."""
    for found in re.finditer(r'(?<!function )\bmessage\(\s*(?:("[^"]*"(?:\s*\+\s*"[^"]*")*)\s*[,)])?', source):
        yield "message", ["".join(re.findall(r'"([^"]*)"', found[1])) if found[1] else None]


def test_every_message_is_written_out_and_extracted(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    CommandLineInterface().run(["pybabel", "-q", "extract", "-F", "babel.cfg", "-o", str(tmp_path / "all.pot"), "."])
    with (tmp_path / "all.pot").open("rb") as file:
        catalogue = read_po(file)

    missed = []
    for suffix, calls in {"py": python_calls, "html": template_calls, "js": script_calls}.items():
        files = (ROOT / "companion").rglob(f"*.{suffix}")
        found = [(file, *call) for file in files for call in calls(file.read_text(encoding="utf-8"))]
        assert found, suffix
        for file, name, arguments in found:
            literals = arguments[: LITERALS[name]]
            context, *forms = literals if name.endswith("in_context") else (None, *literals)
            entry = catalogue.get(forms[0], context) if all(literals) else None
            # A message that is also the singular of a plural is lost in that plural's entry.
            if entry is None or (list(entry.id) if entry.pluralizable else [entry.id]) != forms:
                missed.append(f"{file.relative_to(ROOT)}: {name}{literals}")
    assert missed == []
