"""One language's messages, from a gettext catalogue. Whatever it cannot say rightly is said in English."""

from __future__ import annotations

import json
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from gettext import NullTranslations, c2py
from pathlib import Path
from string import Formatter

log = logging.getLogger(__name__)

# A message's context, its English and its English plural. What it does not have is empty.
Key = tuple[str, str, str]
Entries = dict[Key, list[str]]

SOURCE = "LC_MESSAGES/messages.po"
# The pocket edition carries this in its place.
COMPILED = "LC_MESSAGES/messages.json"
_HEADER = ("", "", "")


class Catalogue(NullTranslations):
    """A translation is checked when it is first said, so that reading the catalogue holds nobody up."""

    def __init__(self, entries: Entries) -> None:
        super().__init__()
        self.entries = entries
        self.plural_forms, self._form_for = _plural_rule("".join(entries.get(_HEADER, ())))
        self._checked: dict[Key, Sequence[str]] = {_HEADER: ()}

    def gettext(self, message: str) -> str:
        return self.pgettext("", message)

    def pgettext(self, context: str, message: str) -> str:
        forms = self._forms((context, message, ""))
        return forms[0] if forms else message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.npgettext("", msgid1, msgid2, n)

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        if not (forms := self._forms((context, msgid1, msgid2))):
            return msgid1 if n == 1 else msgid2
        form = forms[min(self._form_for(n), len(forms) - 1)]
        # French takes the singular for 0, but a singular with no number in it, such as "une carte", means one.
        return forms[-1] if n == 0 and form == forms[0] and "{count" not in form and "{count" in msgid2 else form

    def fault(self, key: Key) -> str | None:
        """Why this entry cannot be used, if it cannot."""
        forms, (_, one, many) = self.entries[key], key
        if len(forms) != (wanted := self.plural_forms if many else 1):
            return f"it has {len(forms)} forms, and needs {wanted}"
        try:
            said, first, last = [_parts(form) for form in forms], _parts(one), _parts(many or one)
        except ValueError:
            return "a brace is not closed or not opened"
        allowed, needed = first | last, first & last
        if many:
            # A form that stands for one number alone may spell the number out.
            allowed, needed = allowed | {("count", "", None)}, {part for part in needed if part[0] != "count"}
        if all(needed <= parts <= allowed for parts in said) and last <= said[-1]:
            return None
        return "its named parts are not those of the English"

    def _forms(self, key: Key) -> Sequence[str]:
        if key not in self._checked:
            if key not in self.entries:
                return ()
            if fault := self.fault(key):
                log.warning("The translation of %r is not used: %s.", key[1], fault)
            self._checked[key] = () if fault else self.entries[key]
        return self._checked[key]

    def compiled(self) -> bytes:
        return json.dumps(list(self.entries.items()), ensure_ascii=False, separators=(",", ":")).encode()


def read_catalogue(folder: Path) -> Catalogue:
    """A file that cannot be read is logged, and gives a catalogue with nothing in it."""
    file = folder / SOURCE if (folder / SOURCE).exists() else folder / COMPILED
    try:
        text = file.read_text(encoding="utf-8-sig")
        if file.suffix == ".json":
            return Catalogue({tuple(key): forms for key, forms in json.loads(text)})
        return Catalogue(dict(_translated(text)))
    except (OSError, ValueError) as error:
        log.error("English is used in place of %s, which cannot be read: %s", file, error)
        return Catalogue({})


def _parts(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, form, how) for _, name, form, how in Formatter().parse(text) if name is not None}


def _plural_rule(header: str) -> tuple[int, Callable[[int], int]]:
    found = re.search(r"nplurals\s*=\s*(\d+)\s*;\s*plural\s*=([^;\n]+)", header)
    forms, rule = (int(found[1]), c2py(found[2])) if found else (2, c2py("n != 1"))
    try:
        if all(0 <= rule(count) < forms for count in range(200)):
            return forms, rule
    except ZeroDivisionError:
        pass
    raise ValueError("its Plural-Forms chooses a form that there is not")


_STRINGS = r'(?:"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"\s*+)++'
_COMMENTS = r"\s*+((?:#.*+\s*+)*+)"
_ENTRY = re.compile(
    rf"{_COMMENTS}(?:msgctxt\s+({_STRINGS}))?msgid\s+({_STRINGS})(?:msgid_plural\s+({_STRINGS}))?"
    rf"((?:msgstr(?:\[\d+\])?\s+{_STRINGS})+)"
)
_FORM = re.compile(rf"msgstr\S*\s+({_STRINGS})")
# An obsolete entry is a comment, so the flags above it are not those of the entry that follows it.
_FUZZY = re.compile(r"^#,.*\bfuzzy\b(?!(?s:.*)^#~)", re.MULTILINE)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def _translated(text: str) -> Iterator[tuple[Key, list[str]]]:
    """The entries of a .po file that are finished. Babel's reader would hold up every table for five times as long."""
    at = 0
    while entry := _ENTRY.match(text, at):
        comments, context, one, many, said = entry.groups("")
        key, forms = (_string(context), _string(one), _string(many)), [_string(form) for form in _FORM.findall(said)]
        if key == _HEADER or (all(forms) and not ("fuzzy" in comments and _FUZZY.search(comments))):
            yield key, forms
        at = entry.end()
    if rest := re.compile(_COMMENTS).sub("", text[at:], count=1):
        line = text.count("\n", 0, len(text) - len(rest)) + 1
        raise ValueError(f"there is a mistake in the entry at line {line}")


def _string(quoted: str) -> str:
    if not quoted:
        return ""
    text = quoted.rstrip()[1:-1]
    if "\n" in text:
        text = re.sub(r'"[ \t]*\n\s*"', "", text)
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text) if "\\" in text else text
