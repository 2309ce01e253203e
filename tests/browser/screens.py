"""Drives the Flet app as a person would, and counts the taps.

The accessibility tree says where a control is and what the screen reads. The tap itself is the pointer's, and goes to
whatever Flutter has drawn at that place.
"""

import io
import os
import re
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from companion.engine.prompts import SETTLE_SECONDS
from tests.browser.layout import LayoutCheck
from tests.servers import KEY, ROOT

SCREENSHOTS = ROOT / "screenshots"
# They are for people to look at, and take a tenth of the run.
TAKES_SCREENSHOTS = bool(os.environ.get("COMPANION_TEST_SCREENSHOTS"))
# Lower it to see a failing test fail sooner.
PATIENCE = int(os.environ.get("COMPANION_TEST_PATIENCE_MS", 30_000))
TICK_BYTES = 200
# See drawing.js.
UNPAINTED = "" if TAKES_SCREENSHOTS else "window.unpainted = true"
INTERPRETER = Path(__file__).with_name("interpreter.js").read_text(encoding="utf-8")


class Screen:
    _stirred, glossary = 0.0, None

    def __init__(self, page, server, path="/", key=KEY, checked=True):
        self.page, self.server, self.taps, self._tapped = page, server, 0, 0.0
        self.frames, self._answered = [], None
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self._hear(frame)))
        self.layout = LayoutCheck(page) if checked else lambda: None
        if getattr(server, "language", None):
            self._interpret(server.language, server.glossary)
        page.goto(server.url + path + (f"?key={key}" if key else ""))
        self.wake()

    def _interpret(self, language, glossary):
        def answer(route):
            route.fulfill(json=[*map(glossary.in_english, route.request.post_data_json)])

        self.glossary = glossary
        self.page.route("**/in-english", answer)
        self.page.add_init_script(f"({INTERPRETER})({language!r})")

    def wake(self):
        """After every load."""
        self.page.locator("flt-semantics-placeholder").dispatch_event("click", timeout=3 * PATIENCE)
        self.page.evaluate(_LET_TAPS_THROUGH)

    def reload(self):
        self.page.reload()
        self.wake()

    def resize(self, width, height):
        """The next tap waits until the app has laid itself out again."""
        self.page.set_viewport_size({"width": width, "height": height})
        self._acted()
        return self

    def button(self, name):
        """By its whole label, or the label's start up to a comma, a full stop or its small print."""
        pattern = re.compile(rf"^{re.escape(name)}($|[,.\n])") if isinstance(name, str) else name
        return self.page.locator("flt-semantics[role=button]").filter(has_text=pattern).last

    def words(self, text):
        """Where they stand on the screen. The page holds them a second time while it announces them."""
        return self.page.locator("flt-semantics-host").get_by_text(text).first

    def starting(self, words):
        return re.compile(f"^{re.escape(words)}")

    @contextmanager
    def holding(self, name):
        self.page.mouse.move(*self.reach(self.button(name)))
        self.page.mouse.down()
        yield
        self.page.mouse.up()

    def tap(self, *names):
        for name in names:
            # A show that lingers over the table would take the tap.
            if name != "Skip":
                self.button("Skip").wait_for(state="detached")
            self._press(self.button(name))
        return self

    def switch(self, name):
        self._press(self.page.get_by_role("switch", name=name))
        return self

    def double_tap(self, name):
        self._press(self.button(name), 2)
        return self

    def _press(self, target, times=1):
        # The control may arrive only while it is being looked for, and then it has to settle too.
        while True:
            self.page.locator("#trouble").wait_for(state="detached")
            self._pause()
            heard, place = self._answered, self.reach(target)
            if heard == self._answered:
                break
        # People's double taps are about a tenth of a second apart.
        for _ in range(times):
            self.page.mouse.click(*place, delay=50 * (times - 1))
        self.taps += 1
        self._acted()

    def reach(self, target):
        """Scroll to a control as a finger would, and give its middle once it has stopped moving."""
        deadline, last = time.monotonic() + PATIENCE / 1000, None
        while True:
            place = target.evaluate(_PLACE)
            assert time.monotonic() < deadline, f"{target} is out of reach: {place}"
            if place and place == last:
                if not any(place["hidden_by"]):
                    return place["middle"]
                # With nothing to scroll, it may yet move, as it does after the screen is turned.
                if place["scroller"]:
                    self.page.mouse.move(*place["scroller"])
                    self.page.mouse.wheel(*place["hidden_by"])
            last = place
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def _acted(self):
        self._tapped, self._answered = time.monotonic(), None

    def _hear(self, frame):
        if isinstance(frame, str):
            return
        self.frames.append(frame)
        # A small frame can take a show away. Only a countdown sends them one after another.
        if time.monotonic() > self._stirred + 2 * SETTLE_SECONDS:
            self._stirred = time.monotonic()
        # A countdown's ticks are too small to move anything.
        if self._answered is None or len(frame) > TICK_BYTES:
            self._answered = time.monotonic()

    def _pause(self):
        """Nobody taps twice this fast on purpose. It counts from the server's answer, which a busy machine delays."""
        while self._answered is None and time.monotonic() < self._tapped + 2:
            self.page.wait_for_timeout(20)
        while (left := max(self._answered or 0, self._stirred) + SETTLE_SECONDS - time.monotonic()) > 0:
            self.page.wait_for_timeout(left * 1000)

    def type(self, label, text, enter=True):
        field = self.page.get_by_role("textbox", name=label)
        self._pause()
        self.page.mouse.click(*self.reach(field))
        expect(field).to_be_focused()
        self.page.wait_for_timeout(200)
        field.fill(text)
        self.page.wait_for_timeout(100)
        if enter:
            self._pause()
            field.press("Enter")
            self._acted()
        return self

    @property
    def text(self):
        """All that a screen reader would be told."""
        return self.page.evaluate(READ_SCREEN)

    def sees(self, *texts):
        return self._until(lambda now: all(text in now for text in texts), f"to see {texts}")

    def sees_no(self, text):
        return self._until(lambda now: text not in now, f"not to see {text!r}")

    def _until(self, holds, what):
        deadline = time.monotonic() + PATIENCE / 1000
        while not holds(now := self.text):
            assert time.monotonic() < deadline, f"Expected {what} in: {now}"
            self.page.wait_for_timeout(50)
        self.layout()
        return self

    def when_sent(self, text):
        """The number of the first frame on Flet's socket that held it."""
        return self._frames_with(text)[0]

    def was_sent(self, text):
        return bool(self._frames_with(text))

    def _frames_with(self, text):
        sought = [words.encode() for words in (text, *(self.glossary.phrases_with(text) if self.glossary else []))]
        return [number for number, frame in enumerate(self.frames) if any(words in frame for words in sought)]

    def readable(self):
        """Every text that can be read whole without scrolling."""
        return [self.glossary.in_english(text) if self.glossary else text for text in self.layout.in_view()]

    def in_view(self, name):
        box, size = self.button(name).bounding_box(), self.page.viewport_size
        return box["y"] >= 0 and box["y"] + box["height"] <= size["height"] and box["height"] >= 48

    def shows_out(self):
        """Wait for the coin or spinner to land and the table to come back by itself."""
        self.button("Skip").wait_for()
        self.button("Skip").wait_for(state="detached")
        return self._uncovered()

    def skip(self):
        """Cut a show short. It is not one of the round's taps."""
        self.button("Skip").wait_for()
        self.page.keyboard.press("Escape")
        self.button("Skip").wait_for(state="detached")
        return self._uncovered()

    def skips_to(self, text):
        """Cut short every show that is in the way."""
        skip = self.button("Skip")
        self._until(lambda now: self.page.keyboard.press("Escape") if skip.count() else text in now, repr(text))
        return self._uncovered()

    def _uncovered(self):
        """The app ignores taps for a moment after a show has gone, however soon after its last frame that was."""
        self._stirred = time.monotonic()
        return self

    def counting(self):
        self.taps = 0
        return self

    def seat(self, *names):
        for name in names:
            self.type("Add a player", name).sees(f"Remove {name}")
        # The app gives the field its focus back afterwards, and ignores taps for a moment from then.
        self.page.wait_for_timeout(400)
        return self

    def pixels(self):
        """The screen as it is painted."""
        if self.page.evaluate("() => { const was = window.unpainted; window.unpainted = false; return was; }"):
            # Flutter paints only when something changes.
            size = self.page.viewport_size
            for height in (size["height"] + 1, size["height"]):
                painted = self.page.evaluate("window.paintings ?? 0")
                self.page.set_viewport_size(size | {"height": height})
                self.page.wait_for_function("before => window.paintings > before", arg=painted)
        self.page.wait_for_timeout(500)
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")

    def shot(self, name):
        if TAKES_SCREENSHOTS:
            self.page.wait_for_timeout(400)
            self.page.screenshot(path=SCREENSHOTS / f"{name}.png")
        self.layout()
        return self

    @property
    def code(self):
        self.page.wait_for_url(re.compile(r"/table/\w+$"))
        return self.page.url.rpartition("/")[2]


_LET_TAPS_THROUGH = """() => document.head.insertAdjacentHTML(
  'beforeend', '<style>flt-semantics { pointer-events: none !important; }</style>')"""

# Where a control is, and how far its middle lies outside the nearest part of the screen that could scroll to it.
_PLACE = """(node) => {
  const box = node.getBoundingClientRect(), middle = [box.x + box.width / 2, box.y + box.height / 2];
  if (!box.width) return null;
  const beyond = (at, from, to) => at < from + 8 ? at - from - 60 : at > to - 8 ? at - to + 60 : 0;
  for (let around = node.parentElement; around; around = around.parentElement) {
    if (!around.querySelector(':scope > flt-semantics-scroll-overflow')) continue;
    const { left, top, right, bottom } = around.getBoundingClientRect();
    const hidden_by = [beyond(middle[0], left, right), beyond(middle[1], top, bottom)];
    if (hidden_by.some(Boolean)) return { middle, hidden_by, scroller: [left + 4, (top + bottom) / 2] };
  }
  return { middle, hidden_by: [beyond(middle[0], 0, innerWidth), beyond(middle[1], 0, innerHeight)], scroller: null };
}"""

READ_SCREEN = """() => {
  const host = document.querySelector('flt-semantics-host');
  if (!host) return '';
  const labels = [...host.querySelectorAll('[aria-label]')].map(node => node.getAttribute('aria-label'));
  const texts = [], walker = document.createTreeWalker(host, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode.data);
  return [...texts, ...labels].join('\\n');
}"""
