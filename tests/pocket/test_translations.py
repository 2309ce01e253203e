import json
import re

from companion.host.pocket import build, contents


def test_each_language_is_a_download_of_its_own(tmp_path):
    build.write(tmp_path, {group: {} for group in ("core", *contents.RENDERERS)})
    script = (tmp_path / "translations" / "en-XA.js").read_text(encoding="utf-8")
    assert json.loads(script.removeprefix("translations = ").removesuffix(";"))["Try again"] == "Ţŕý áĝáíñ"
    site = json.loads(re.search("const SITE = (.*);", (tmp_path / "service-worker.js").read_text(encoding="utf-8"))[1])
    assert [group for group, files in site["groups"].items() if "translations/en-XA.js" in files] == ["en-XA"]
    assert "{{" not in (tmp_path / "index.html").read_text(encoding="utf-8")
