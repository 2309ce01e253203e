"""Whether a word, read in some code page, is spelt as one of that code page's languages could spell it.

One byte is "ø" in Denmark and "ř" in Prague. A list of names is too short for a detector's statistics to tell which,
but "Jiøí" and "Sřren" are both impossible.
"""

import re
import unicodedata

# Each language's letters beyond a to z. Those that hardly occur in names are left out.
_WESTERN = (
    "àâçéèêëîïôœùûüÿ",  # French
    "äöüßé",  # German
    "áàâãçéèêíïñóòôõúü",  # Spanish, Portuguese and Catalan
    "àéèìòóù",  # Italian
    "áéèëïöü",  # Dutch
    "åäæöøéü",  # Danish, Norwegian and Swedish
    "áðéíóúýþæöø",  # Icelandic and Faroese
    "äöõüšž",  # Finnish and Estonian
    "áéíóúýšž",  # as much of Czech as these code pages have
)
_VISITORS = "äöüßéçëáíóú"  # letters of foreign names that most Windows code pages share
ALPHABETS = {
    "cp1252": _WESTERN,
    "cp1250": (
        "áäčďéěíľňóôřšťúůýžöü",  # Czech and Slovak
        "ąćęłńóśźż",  # Polish
        "áéíóöőúüű",  # Hungarian
        "ăâîşţ",  # Romanian
        "čćđšž",  # Croatian, Bosnian, Serbian and Slovene
        _VISITORS,
    ),
    "cp1254": ("âçğıîöşûü", _VISITORS),
    "cp1257": ("ąčęėšūž", "āčēģīķļņšūž", "äöõüšžé"),  # Lithuanian, Latvian and Estonian
    "mac_roman": _WESTERN,
    "cp850": _WESTERN,
}

# Where a letter can stand, in a word in lower case. V is any vowel, and C any consonant.
_PLACES = {
    "ñ": "ñV",
    "ń": "Vń(?!V)",
    "è": "(^|C|[iu])è(?!V)(?<!iè$)",
    "č": "(Vč|C[lr]č|^č|[šž]č|č(?=V))(?![bdfglmprstvz]e)",
    "ø": "(^|C)ø(?![aouáéíú])",
    "ř": "(Vř|ř(?=V))(?!y)",
    "ì": "ì$",
    "ě": "[bdfmnptv]ě",
    "ģ": "ģ[eēiī]|ģV",
    "ù": "ù$",
    "ů": "Ců(?!V|gh)",
    "ę": "ę(?!V|[jlmnrv]|s?$)",
    "û": "û(?![ao])",
    "æ": "(^|C)æ",
    "ć": "Vć|ćV|^ćw|[śšrńj]ć",
    "ã": "ã([eios]|$)",
    "ă": "ă(?![eo])",
    "õ": "õe|^C*õ",
    "ő": "ő(?!e)",
    "ï": "Vï|ïV",
    "ď": "ď[aáouů]|Vď($|k)",
    "ļ": "ļ(V|[dģjķkmnņv])|Vļs$(?<!aļs)",
    "ò": "(^|C|i)ò(?!V)",
    "ň": "Vň|ňV",
    "ņ": "Vņ|ņV",
    "ð": "(V|[fgr])ð",
    "ğ": "Vğ",
    "þ": "þ(V|[jrv])",
    "œ": "œ(u|d|il|b)",
    "ś": "ś(?!V|[db])",
    "ķ": "(^|V|[šņļ])ķV|ķ[iī]",
    "ą": "ą(?!$)",
    "ė": "Cė",
    "ē": "(^|C)ē(?!V)",
    "ī": "(^|C)ī",
    "š": "Vš|šV|^š|[lrn]š([čćkňľ]|tV)|[ņļ]š$",
    "ž": "Vž|žV|^ž|[lrv]ž",
    "ź": "Vź|dź|^ź",
}
_VOWELS = "aeiouyàáâãäåæèéêëìíîïòóôõöøùúûüýÿœăąāěęēėīıőůűū"
_PATTERNS = {
    letter: re.compile(place.replace("V", f"[{_VOWELS}]").replace("C", f"[^{_VOWELS}]"))
    for letter, place in _PLACES.items()
}
# As in O'Neil, l'ami and it's.
_APOSTROPHE = re.compile("^.[’´]|(qu|ll|c)[’´]|[’´]([A-Z]|([dmst]|ll|re|ve)$)")


def is_misspelt(text: str, code_page: str) -> bool:
    """`text` is a word with whatever signs cling to it."""
    if any(_is_out_of_place(text, at) for at, letter in enumerate(text) if not letter.isascii()):
        return True
    # A word with no plain letter in it is another script's: "Èâàí".
    if len(text.strip("“”«»…—–•\xa0")) > 1 and not re.search("[0-9A-Za-z]", text):
        return True
    words = re.findall(r"[^\W\dªº²³¹¼½¾_]+", text.replace("İ", "i").lower())
    return any(not word.isascii() and _is_foreign(word, code_page) for word in words)


def _is_foreign(word: str, code_page: str) -> bool:
    accented = {letter for letter in word if not letter.isascii()}
    if len(word) > 1 and not re.search(f"[{_VOWELS}lr]", word):
        return True
    if not any(accented <= set(alphabet) for alphabet in ALPHABETS[code_page]):
        return True
    return any(letter in _PATTERNS and not _PATTERNS[letter].search(word) for letter in accented)


def _is_out_of_place(text: str, at: int) -> bool:
    """A capital or a sign where no language has one: "JosŽ", "Se¤or"."""
    letter, before, after = text[at], text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
    if unicodedata.category(letter) in ("Ll", "Lu"):
        if letter.isupper():
            return before.islower() or (before.isupper() and after.islower()) or after.isdigit()
        return after.isupper() and letter != "ß"
    if letter in "‘‚„¿¡":
        return before.isalpha() or not after.isalnum()
    is_inside = before.isalpha() and after.isalpha()
    if letter in "’´":
        return is_inside and not _APOSTROPHE.search(text)
    if letter == "—":
        return is_inside and not (1 < at < len(text) - 2)
    if letter in "×“”«»":
        return is_inside
    if letter == "·":
        return before.isalpha() != after.isalpha()
    if letter in "…\xa0":
        return False
    if letter in "–•®©™²½":
        return before.isalpha() and after.islower()
    if letter in "€£°ºª":
        # They end abbreviations, such as "Mª" and "n°".
        return after.isalpha() or (at > 2 and text[at - 3 : at].isalpha())
    return before.isalpha() or after.isalpha() or letter == "\ufffd"
