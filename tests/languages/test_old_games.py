"""The games that release 0.1.0 stored, when there was only English, read in each language."""

import json
import lzma
import re

import pytest

from companion.engine.language import PSEUDO_TAG, languages
from companion.engine.messages import in_words, message
from companion.engine.model import REFEREE
from companion.storage.database import Database
from companion.storage.records import replay
from companion.tables import viewing
from tests.app.wire import opened
from tests.languages.test_catalogues import SHIPPED
from tests.languages.test_screens import shown
from tests.servers import ROOT

pytestmark = pytest.mark.anyio

RELEASE = ROOT / "tests" / "saves" / "0.1.0"


@pytest.fixture
def database(tmp_path):
    (path := tmp_path / "old.db").write_bytes(lzma.decompress((RELEASE / "games.db.xz").read_bytes()))
    old = Database(path)
    yield old
    old.close()


async def test_the_log_undo_and_step_through(site, caplog):
    codes = json.loads(lzma.decompress((RELEASE / "expected.json.xz").read_bytes()))["views"]
    log, undo, steps, pseudo = [], [], [], languages()[PSEUDO_TAG]
    for code in codes:
        table = await site.room.table(code)
        log += [line.text for entry in await viewing.log(table, REFEREE, 20) for line in entry.lines]
        undo += [rewind.label for rewind in [viewing.scene(table, REFEREE).undo] if rewind]
        standing = await site.room.database.read(replay.standing, code)
        still = await site.room.database.read(replay.moment, code, standing[min(1, len(standing) - 1)])
        steps += [line.text for line in still.lines]

    for texts in log, undo, steps:
        assert len(texts) > 40
        # The pseudo-language leaves no plain word but the players' names.
        plain = {word for text in texts for word in re.findall(r"\b[a-z]{3,}\b", in_words(text, pseudo))}
        assert plain == set()
        for language in SHIPPED:
            said = [in_words(text, language) for text in texts]
            assert not any("{" in words for words in said)
            # Not all: a few read the same, and English that changes later falls back.
            assert sum(words != str(text) for words, text in zip(said, texts, strict=True)) > len(texts) / 2

    first = next(iter(codes))
    (line, *_) = (await site.room.database.read(replay.moment, first, 1)).lines
    for language in SHIPPED:
        wire = await opened(site, f"/history/{first}", key=site.key, language=language.tag)
        await wire.tap(message("Next").words(language))
        await wire.until(repr(in_words(line.text, language))[1:-1])
        assert message("Previous").words(language) in shown(wire)
    assert caplog.messages == []
