"""A TV, for tests that drive a real browser."""

import io
from pathlib import Path

import zxingcpp
from PIL import Image

from tests.browser.screens import SCREENSHOTS, TAKES_SCREENSHOTS

FAULTS = Path(__file__).with_name("tv_faults.js").read_text(encoding="utf-8")
SMALLEST_PIXELS = 10
_SHOWS = """([texts, within]) => {
    const stage = document.querySelector("#show"), part = document.querySelector(within);
    const shown = part.innerText.replace(/\\s+/g, " ").toLowerCase();
    return (stage === part) !== stage.hidden && texts.every((text) => shown.includes(text.toLowerCase()));
}"""

# A show's pauses are the only timers that settle a promise while it is up.
_NO_PAUSE_ENDS = """{
    const start = setTimeout;
    window.setTimeout = (then, ...rest) =>
        document.querySelector("#show:not([hidden])") && `${then}`.includes("[native code]") ? 0 : start(then, ...rest);
}"""
_SKIPS_TO = f"""(wanted) => ({_SHOWS})(wanted) || !dispatchEvent(new KeyboardEvent("keydown", {{ key: "Escape" }}))"""


class Tv:
    """Each look waits for what it needs, and fails if the page has a fault."""

    _shows = _SHOWS

    def __init__(self, page, server, path="/tv"):
        self.page, self.errors, self.frames = page, [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame)))
        page.goto(server.url + path)
        page.locator("body[data-line=connected]").wait_for(state="attached")

    def sees(self, *texts):
        """In the scene, once no show covers it."""
        return self._until(texts, "#scene")

    def plays(self, *texts):
        """In a moment or a toss."""
        return self._until(texts, "#show")

    def _until(self, texts, within):
        try:
            self.page.wait_for_function(self._shows, arg=[texts, within], polling=50)
        except Exception as error:
            raise AssertionError(f"Expected {texts} in: {self.text}") from error
        return self.check()

    def check(self):
        faults = self.errors + self.page.evaluate(FAULTS, SMALLEST_PIXELS)
        assert not faults, faults
        return self

    def scanned(self):
        """The address in its QR code."""
        (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(self.page.screenshot())))
        return code.text

    def shot(self, name):
        if TAKES_SCREENSHOTS:
            self.page.screenshot(path=SCREENSHOTS / f"{name}.png", animations="disabled")
        return self

    @property
    def text(self):
        return self.page.locator("body").inner_text()


class SteppedTv(Tv):
    """Each step of a show stays until the test looks for something later, so a busy machine misses none."""

    _shows = _SKIPS_TO

    def __init__(self, page, server, path="/tv"):
        page.add_init_script(_NO_PAUSE_ENDS)
        super().__init__(page, server, path)
