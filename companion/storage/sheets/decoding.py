"""Bytes to text, in whatever encoding the file was saved."""

import codecs
import re
import unicodedata

from companion.engine.errors import Malformed
from companion.engine.words import quoted

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# What Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)" are in western and central Europe.
_LATIN = ("cp1252", "mac_roman", "cp850", "cp1250")
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "cp950", "gb18030"]
_USUAL = set("áàâãäåçéèêëíñóôõöúüßąćęłńśźż’“”–—…€£°×«»¿¡\xa0")
_SAMPLE = 200_000
_SAVE_IT = 'Save it as xlsx or as "CSV UTF-8".'


def decode(data: bytes) -> str:
    declared = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None) or _unmarked_utf_16(data)
    try:
        text = data.decode(declared or "utf-8")
    except UnicodeDecodeError as error:
        if declared or _mostly_utf_8(data):
            line = data.count(b"\n", 0, error.start) + 1
            raise Malformed(f"Line {line} is damaged, or in another encoding than the rest. {_SAVE_IT}") from None
        text = _legacy(data)
    # Old editors end a file with Ctrl+Z.
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if control := re.search("[\0-\x08\x0e-\x1f]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise Malformed(f"Line {line} holds a control character, so this is not plain text. {_SAVE_IT}")
    return text


def _unmarked_utf_16(data: bytes) -> str | None:
    even, odd = (data[:2000].rstrip(b"\0")[start::2].count(0) for start in (0, 1))
    if max(even, odd) * 8 <= len(data[:2000]):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _mostly_utf_8(data: bytes) -> bool:
    beyond_ascii = re.findall(r"[^\0-\x7f]", data.decode("utf-8", "replace"))
    return beyond_ascii.count("\ufffd") * 2 <= len(beyond_ascii)


def _legacy(data: bytes) -> str:
    """A short list of names is too little for statistics, so Latin code pages are told apart by their spelling."""
    readings = {name: data.decode(name, "replace") for name in _LATIN}
    spelt = {name: text for name, text in readings.items() if "\ufffd" not in text and not _misspelt(text[:_SAMPLE])}
    if "cp1252" in spelt:
        return spelt["cp1252"]
    rarity = {
        text: sum(not letter.isascii() and letter.lower() not in _USUAL for letter in text) for text in spelt.values()
    }
    likeliest = [text for text in rarity if rarity[text] == min(rarity.values())] or _other_scripts(data)
    if len(likeliest) == 1:
        return likeliest[0]
    number, line = next((n, line) for n, line in enumerate(data.splitlines(), 1) if not line.isascii())
    shown = quoted(line.decode("ascii", "replace").replace("\ufffd", "?"))
    raise Malformed(f"Line {number}, {shown}, could be in more than one encoding. {_SAVE_IT}")


def _misspelt(text: str) -> bool:
    """Does it hold what no Latin script writes: "Se¤or", "JosŽ", "Èâàí"?"""
    # A word with no plain letter in it is another script's.
    words = re.findall(r"(?<![A-Za-z\x80-\U0010ffff])[^\0-\x7f]{2,}+(?![A-Za-z])", text)
    if any(len(word.strip("“”«»…—–•\xa0")) > 1 for word in words):
        return True
    for found in re.finditer(r"[^\0-\x7f]", text):
        letter, at = found.group(), found.start()
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        if unicodedata.category(letter) in ("Ll", "Lu"):
            capital = letter.isupper() and (before.islower() or (before.isupper() and after.islower()))
            odd = capital or (before.islower() and after.isupper()) or letter == "ƒ"
        elif letter in "‘‚„¿¡":
            odd = before.isalpha() or not after.isalnum()
        elif letter in "’´—…×·“”«»\xa0":
            odd = False
        elif letter in "–€£°•®©™²½ºª":
            odd = before.isalpha() and after.islower()
        else:
            odd = before.isalpha() or after.isalpha()
        if odd:
            return True
    return False


def _other_scripts(data: bytes) -> list[str]:
    from charset_normalizer import from_bytes

    # Only the words that tell: English headings and figures would drown them.
    words = b" ".join(word for word in re.split(rb"[\0-\x3f]+", data[:_SAMPLE]) if not word.isascii())
    matches = [match for match in from_bytes(words, cp_isolation=_OTHER_SCRIPTS) if match.coherence > 0]
    best = [match for match in matches if (match.chaos, -match.coherence) <= (matches[0].chaos, -matches[0].coherence)]
    texts = {data.decode(match.encoding, "replace") for match in best}
    return [text for text in texts if "\ufffd" not in text]
