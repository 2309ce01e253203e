"""Bytes to text, in whatever encoding the file was saved."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice, pairwise

from companion.engine.errors import Malformed
from companion.engine.messages import Text, joined, message
from companion.engine.names import quoted
from companion.storage.exchange.sheets.grids import is_workbook
from companion.storage.exchange.sheets.spelling import ALPHABETS, is_misspelt

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# What Excel's "CSV" is around the world, and its "CSV (Macintosh)" and "CSV (MS-DOS)" in the west.
CODE_PAGES = {
    "cp1252": message("Western European"),
    "cp1250": message("Central European"),
    "cp1254": message("Turkish"),
    "cp1257": message("Baltic"),
    "mac_roman": message("Old Macintosh"),
    "cp850": message("MS-DOS"),
    "cp1251": message("Cyrillic"),
    "cp1253": message("Greek"),
    "cp1255": message("Hebrew"),
    "cp1256": message("Arabic"),
    "cp874": message("Thai"),
    "cp932": message("Japanese"),
    "cp949": message("Korean"),
    "gb18030": message("Simplified Chinese"),
    "cp950": message("Traditional Chinese"),
}
_WINDOWS_LATIN, _OLDER_LATIN = ("cp1252", "cp1250", "cp1254", "cp1257"), ("mac_roman", "cp850")
_OTHER_SCRIPTS = [name for name in CODE_PAGES if name not in ALPHABETS]
_MOST_WORDS = 2000
# One word in so many may be spelt in a way that the rules do not know.
_WORDS_PER_ODDITY = 8
_SAVE_IT = message('Save it as xlsx or as "CSV UTF-8".')


class EncodingNeeded(Malformed):
    """Only the user can say which code page a file is in."""


def decode(data: bytes, encoding: str | None = None) -> str:
    """A byte order mark counts for more than `encoding`. With neither, the encoding is worked out."""
    name = _marked(data) or encoding or encoding_of(data)
    try:
        text = data.decode(name)
    except LookupError:
        raise Malformed(
            message("There is no encoding called {name}. Try one such as utf-8 or cp1250.", name=quoted(name))
        ) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        if name == encoding:
            raise Malformed(
                joined([message("Line {line} is not in the encoding {name}.", line=line, name=quoted(name)), _SAVE_IT])
            ) from None
        raise Malformed(
            joined([message("Line {line} is damaged, or in another encoding than the rest.", line=line), _SAVE_IT])
        ) from None
    # Old editors end a file with Ctrl+Z.
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if control := re.search("[\0-\x08\x0e-\x1f]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise Malformed(
            joined([message("Line {line} holds a control character, so this is not plain text.", line=line), _SAVE_IT])
        )
    # What is copied from a chat may come between fences. The line break stays, so the lines keep their numbers.
    fenced = re.fullmatch(r"(\s*)```\w*([\r\n].*[\r\n])```", text.rstrip(), re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def beginning(data: bytes) -> bytes:
    """Enough to tell what kind of file it is. Without marks and zeros, every encoding begins as ASCII does."""
    return re.sub(rb"^\s*(```\w*\s*)?", b"", data[:4000].translate(None, b"\0\xef\xbb\xbf\xfe\xff"))


def encoding_of(data: bytes) -> str:
    """A code page is taken only if no other spells the file's words as well."""
    if unicode := _unicode(data):
        return unicode
    words = _telling_words(data)
    if _looks_latin(words):
        likeliest = _best_spelt(words, _WINDOWS_LATIN) or _best_spelt(words, _OLDER_LATIN)
    else:
        likeliest = _other_scripts(words)
    if len(likeliest) == 1:
        return likeliest[0]
    number, line = next((n, line) for n, line in enumerate(data.splitlines(), 1) if not line.isascii())
    shown = quoted(line[:200].decode("ascii", "replace").replace("\ufffd", "?"))
    raise EncodingNeeded(
        joined(
            [message("Line {number}, {text}, could be in more than one encoding.", number=number, text=shown), _SAVE_IT]
        )
    )


def encoding_notes(data: bytes, encoding: str | None) -> list[Text]:
    """What to tell the user if a file's code page had to be worked out, and is not the commonest."""
    if encoding or (name := encoding_of(data)) == "cp1252" or name not in CODE_PAGES:
        return []
    return [
        message(
            "This file is not in UTF-8. By its spelling it was read as {code_page} ({name}).",
            code_page=CODE_PAGES[name],
            name=name,
        )
    ]


def code_page_samples(data: bytes) -> dict[str, str]:
    """A few of a file's words as each code page reads them, the best spelt first. Empty if the file is Unicode."""
    if _unicode(data):
        return {}
    words = _telling_words(data)
    possible = [name for name in _distinct(words, CODE_PAGES) if "\ufffd" not in _read(words, name)]
    other_scripts = len(words) + 1 if _looks_latin(words) else -1
    possible.sort(key=lambda name: _oddities(words, name) if name in ALPHABETS else other_scripts)
    # Those on which the likeliest code pages differ show the most.
    shown = sorted(words, key=lambda word: -len({_read([word], name) for name in possible[:3]}))[:3]
    return {name: _read(shown, name) for name in possible}


def _marked(data: bytes) -> str | None:
    return next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)


def _unicode(data: bytes) -> str | None:
    """Also for a file that is damaged in places, or is no text at all, so that its refusal says so."""
    if is_workbook(data):
        return "utf-8"
    if declared := _marked(data) or _unmarked_utf_16(data):
        return declared
    text = data.decode("utf-8", "replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return "utf-8" if text.count("\ufffd") * 2 <= beyond_ascii or b"\0" in data.rstrip(b"\0") else None


def _unmarked_utf_16(data: bytes) -> str | None:
    even, odd = (data[:2000].rstrip(b"\0")[start::2].count(0) for start in (0, 1))
    if max(even, odd) * 8 <= len(data[:2000]):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _telling_words(data: bytes) -> list[bytes]:
    """Those that are not plain ASCII, once each. English headings and figures would drown them."""
    words = (found[0] for found in re.finditer(rb"[0-9@-\xff]{1,200}", data) if not found[0].isascii())
    return list(dict.fromkeys(islice(words, 10 * _MOST_WORDS)))[:_MOST_WORDS]


def _looks_latin(words: list[bytes]) -> bool:
    """A Latin word has plain letters between its accents. A sign that stands alone says nothing."""
    longer = b"".join(word for word in words if len(word) > 1)
    return len(re.findall(rb"[\x80-\xff]", longer)) <= 1.5 * len(re.findall(rb"[0-9A-Za-z]", longer))


def _read(words: list[bytes], code_page: str) -> str:
    return b", ".join(words).decode(code_page, "replace")


def _distinct(words: list[bytes], code_pages: Iterable[str]) -> list[str]:
    """Of those that read the words alike, only the first."""
    readings: dict[str, str] = {}
    for name in code_pages:
        readings.setdefault(_read(words, name), name)
    return list(readings.values())


def _oddities(words: list[bytes], code_page: str) -> int:
    return sum(is_misspelt(_read([word], code_page), code_page) for word in words)


def _best_spelt(words: list[bytes], code_pages: tuple[str, ...]) -> list[str]:
    """The code pages that spell the words best, if any spells them well."""
    oddities = {name: _oddities(words, name) for name in code_pages if "\ufffd" not in _read(words, name)}
    fewest = min(oddities.values(), default=len(words))
    if fewest * _WORDS_PER_ODDITY > len(words):
        return []
    # Where even the best has oddities, a small lead proves nothing.
    return _distinct(words, (name for name in oddities if oddities[name] <= 2 * fewest))


def _other_scripts(words: list[bytes]) -> list[str]:
    from charset_normalizer import from_bytes

    sample = b" ".join(words)
    matches = [match for match in from_bytes(sample, cp_isolation=_OTHER_SCRIPTS) if match.coherence > 0]
    best = [match for match in matches if (match.chaos, -match.coherence) <= (matches[0].chaos, -matches[0].coherence)]
    return [name for name in _distinct(words, (match.encoding for match in best)) if _is_wordy(_read(words, name))]


def _is_wordy(text: str) -> bool:
    """Chinese that is read as Cyrillic is full of signs, and has capitals in the middle of its words."""
    signs = sum(not letter.isascii() and unicodedata.category(letter)[0] not in "LM" for letter in text)
    capitals = sum(before.islower() and letter.isupper() for before, letter in pairwise(text))
    return "\ufffd" not in text and (signs + capitals) * 20 <= len(text)
