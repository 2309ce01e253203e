"""Languages that a test drops into a folder, as a translator would."""

import pytest

from companion.engine import language
from companion.engine.catalogue import SOURCE

HEADER = r"""msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=%d; plural=%s;\n"
"""
FRENCH_PLURALS = 2, "(n > 1)"
POLISH_PLURALS = 3, "(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2)"


def entries(translations):
    return "".join(f'\nmsgid "{english}"\nmsgstr "{own}"\n' for english, own in translations.items())


@pytest.fixture
def add_language(tmp_path, monkeypatch):
    """The app has only English and those that are added."""

    def add(name, po="", plurals=POLISH_PLURALS, **pages):
        folder = tmp_path / "locale" / name
        for path in (folder / SOURCE).parent, folder / "help":
            path.mkdir(parents=True)
        (folder / SOURCE).write_bytes(po if isinstance(po, bytes) else (HEADER % plurals + po).encode())
        for page, text in pages.items():
            (folder / "help" / f"{page}.md").write_bytes(text if isinstance(text, bytes) else text.encode())
        language.languages.cache_clear()
        return language.languages()[name.replace("_", "-")]

    monkeypatch.setattr(language, "LOCALES", tmp_path / "locale")
    language.languages.cache_clear()
    yield add
    language.languages.cache_clear()
