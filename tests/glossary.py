"""Lets a test that is written in English read a screen in another language.

The server notes each phrase that it puts into words beside the English of that very phrase, names and numbers
included. The test looks up there whatever it reads.
"""

import json
import re
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

_GAP = re.compile(r"\{\d\}")
_PIECE = re.compile(r"\w+|.", re.DOTALL)


def keep_notes(file):
    """In the server's process, before it starts."""
    from companion import help
    from companion.engine import messages
    from companion.engine.language import ENGLISH

    notes, noted = Path(file).open("a", encoding="utf-8", buffering=1), {}  # noqa: SIM115

    def note(own, english):
        if noted.get(own) != english:
            noted[own] = english
            print(json.dumps([own, english]), file=notes)
            # A screen that styles the names in a sentence writes it with gaps, and fills those itself.
            if _GAP.search(own):
                for pieces in zip(_GAP.split(own), _GAP.split(english), strict=False):
                    note(*map(str.strip, pieces))

    def part_in_english(text, language):
        """A screen may have put a part into words already."""
        return noted.get(text, text) if isinstance(text, str) else text.words(language)

    def noting(words):
        def noted_words(phrase, language):
            own = words(phrase, language)
            if language is not ENGLISH:
                with patch.object(messages, "in_words", part_in_english):
                    note(own, words(phrase, ENGLISH))
            return own

        return noted_words

    kinds = messages.Phrase.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
        if "words" in vars(kind):
            kind.words = noting(kind.words)

    def noted_sections(page, language, sections=help.page_sections):
        for own, english in zip(sections(page, language), sections(page, ENGLISH), strict=True):
            note(own.heading, english.heading)
        return sections(page, language)

    help.page_sections = noted_sections


def _spaced(text):
    return re.sub("[\xa0\u202f]", " ", text)


class Glossary:
    """Where the same words stand for two English phrases, they are read as the one that was noted last."""

    def __init__(self, file):
        self.file, self._read = Path(file), 0
        self._english, self._lengths, self._pairs = {}, defaultdict(set), set()

    def _catch_up(self):
        with self.file.open("rb") as notes:
            notes.seek(self._read)
            whole, ending, _ = notes.read().rpartition(b"\n")
        self._read += len(whole + ending)
        for own, english in map(json.loads, whole.splitlines()):
            if pieces := tuple(_PIECE.findall(_spaced(own))):
                # A German noun is the same on a button as in a sentence, and a test looks for the button.
                if english[:1].isupper() or not self._english.get(pieces, "")[:1].isupper():
                    self._english[pieces] = english
                self._lengths[pieces[0]].add(len(pieces))
                self._pairs.add((own, english))

    def in_english(self, text):
        """A screen runs phrases together, so the longest known one is taken at each place. The rest stays."""
        self._catch_up()
        pieces, place, read = tuple(_PIECE.findall(_spaced(text))), 0, []
        while place < len(pieces):
            lengths = sorted(self._lengths.get(pieces[place], ()), reverse=True)
            known = (found for length in lengths if (found := pieces[place : place + length]) in self._english)
            phrase = next(known, pieces[place : place + 1])
            read.append(self._english.get(phrase, phrase[0]))
            place += len(phrase)
        return "".join(read)

    def phrases_with(self, english):
        """Those whose English holds these words."""
        self._catch_up()
        return [own for own, whole in self._pairs if english in whole]
