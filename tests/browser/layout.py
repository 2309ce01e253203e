"""The check that every Flet screen gets: no page error, no control out of reach, and no text cut off.

Controls and whatever scrolls come from the accessibility tree. Text comes from the renderer itself, by drawing.js.
"""

import json
import re
import time
from collections import defaultdict
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

SIZES = ((360, 640), (740, 360), (1280, 720))
# A screen may be wrong for a moment, while it slides or waits for the server to lay it out at a new size.
SETTLING_SECONDS = 20
SLACK = 1.5  # pixels
FINGER = 44
WIDEST_SCROLLBAR = 12
# A word longer than this may not fit any line.
LONGEST_WORD = 20


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self):
        return self.right - self.left

    @property
    def height(self):
        return self.bottom - self.top

    @property
    def middle(self):
        x, y = (self.left + self.right) / 2, (self.top + self.bottom) / 2
        return Box(x, y, x, y)

    def __and__(self, other):
        return Box(max(self[0], other[0]), max(self[1], other[1]), min(self[2], other[2]), min(self[3], other[3]))

    def meets(self, other):
        if self.top >= other.bottom or other.top >= self.bottom:
            return False
        shared = self & other
        return shared.width > SLACK and shared.height > SLACK

    def spans(self, other):
        return self.left - SLACK <= other.left and other.right <= self.right + SLACK

    def holds(self, other):
        return self.spans(other) and self.top - SLACK <= other.top and other.bottom <= self.bottom + SLACK

    def is_about(self, other):
        return self.holds(other) and other.holds(self)


class Drawn:
    """A piece of text, or a panel if it has none."""

    def __init__(self, clips, box=None, text="", lines=(), cut=False):
        self.text, self.cut, self.clips = text, cut, [Box(*clip) for clip in clips]
        self.lines = [line["text"] for line in lines]
        boxes = [line["box"] for line in lines] or [box or (0, 0, 0, 0)]
        self.box = self.seen = Box(
            *(most(edges) for most, edges in zip((min, min, max, max), zip(*boxes, strict=True), strict=True))
        )
        for clip in self.clips:
            self.seen &= clip


class LayoutCheck:
    """Make it before the page loads."""

    def __init__(self, page):
        self.page, self.errors, self._passed = page, [], None
        page.add_init_script(path=Path(__file__).with_name("drawing.js"))
        page.on("pageerror", lambda error: self.errors.append(f"Page error: {error.message or error.stack}"))

    def faults(self):
        told = self.page.evaluate("window.whatIsDrawn?.()")
        found = [] if told in (None, self._passed) else list(dict.fromkeys(_faults(**json.loads(told))))
        if not found:
            self._passed = told
        return [*self.errors, *found]

    def in_view(self):
        """Every text that can be read whole without scrolling."""
        now = json.loads(self.page.evaluate("whatIsDrawn()"))
        screen, drawn = Box(*now["screen"]), [Drawn(**item) for item in now["drawn"]]
        whole = [item for item in _uncovered(screen, drawn) if (item.seen & screen).holds(item.box) and not item.cut]
        return [item.text.strip().replace("\xa0", " ") for item in whole if item.text]

    def __call__(self):
        deadline = time.monotonic() + SETTLING_SECONDS
        while found := self.faults():
            size = "{width}x{height}".format(**self.page.viewport_size)
            assert not self.errors and time.monotonic() < deadline, "\n".join([f"At {size}, {self.page.url}:", *found])
            self.page.wait_for_timeout(100)


def _faults(screen, drawn, scrollers, controls, canvaskit):
    if not drawn:
        if controls and not canvaskit:
            yield "There are controls, but drawing.js heard nothing drawn."
        return
    screen, scrollers = Box(*screen), [Box(*box) for box in scrollers]
    drawn = _uncovered(screen, [Drawn(**item) for item in drawn])
    texts = [item for item in drawn if item.text]
    yield from _out_of_reach(screen, scrollers, controls)
    yield from _unsigned(scrollers, drawn)
    yield from _shortened(texts)
    yield from _split(texts)
    yield from _clipped(screen, scrollers, texts)
    # A text field's label sits astride its edge.
    fields = [control["label"] for control in controls if control["typed"]]
    yield from _spilled(scrollers, [item for item in drawn if not item.text or item.text not in "\n".join(fields)])


def _uncovered(screen, drawn):
    """A sheet's shade, or a show, hides all that was drawn before it."""
    return drawn[max((n for n, item in enumerate(drawn) if not item.text and item.seen.holds(screen)), default=0) :]


def _out_of_reach(screen, scrollers, controls):
    in_view = []
    for place, control in enumerate(controls):
        box, label = Box(*control["box"]), control["label"]
        if control["scroller"] < 0:
            # Flutter reports only the part that is not clipped away.
            if not screen.holds(box) or min(box.width, box.height) < FINGER / 2:
                yield f"{label!r} is off the screen, and nothing scrolls to it."
        else:
            scroller = scrollers[control["scroller"]] & screen
            if scroller.height < FINGER or not scroller.spans(box):
                yield f"{label!r} cannot be scrolled into view."
            box &= scroller
        if box.width > SLACK and box.height > SLACK:
            in_view.append((place, control, box))
    for (first, one, its), (second, other, theirs) in combinations(in_view, 2):
        nested = other["within"] == first or one["within"] == second
        if its.meets(theirs) and not nested and (its.holds(theirs.middle) or theirs.holds(its.middle)):
            yield f"{one['label']!r} and {other['label']!r} cover each other."


def _unsigned(scrollers, drawn):
    bars = [item.box for item in drawn if not item.text and item.box.width <= WIDEST_SCROLLBAR < item.box.height]
    for scroller in scrollers:
        edge = scroller._replace(left=scroller.right - WIDEST_SCROLLBAR, right=scroller.right + WIDEST_SCROLLBAR)
        if not any(map(edge.holds, bars)):
            yield f"Nothing shows that the part from {scroller.top:.0f} to {scroller.bottom:.0f} px down scrolls."


def _shortened(texts):
    """An ellipsis is a fair sign that words go on. It may not hide a number, or what tells two names apart."""
    cut = [("".join(item.lines), item.text) for item in texts if item.cut]
    for shown, text in cut:
        if re.search(r"\d", text[len(shown) :]) or len(shown.strip()) < 3:
            yield f"{text!r} is cut short, to {shown!r}."
    for (shown, text), (other_shown, other) in combinations(cut, 2):
        alike = text.startswith(other_shown) and other.startswith(shown)
        if alike and not text.startswith(other) and not other.startswith(text):
            yield f"{text!r} and {other!r} look the same."


def _split(texts):
    for item in texts:
        for above, below in pairwise(item.lines):
            end, start = re.search(r"[\dA-Za-zÀ-ž$+−,.]*\Z", above)[0], re.match(r"[\dA-Za-zÀ-ž,.]*", below)[0]
            if end and start and len(end + start) <= LONGEST_WORD:
                yield f"{item.text!r} is split across lines: {end!r} / {start!r}."


def _clipped(screen, scrollers, texts):
    for item in texts:
        box = item.box
        # From the innermost outwards. Whatever is in a scroller can be brought to where the scroller is.
        for clip in (*reversed(item.clips), screen):
            if any(clip.is_about(scroller) for scroller in scrollers):
                box = box._replace(top=clip.top, bottom=clip.top)
            if not clip.holds(box):
                yield f"{item.text!r} is {'off the screen' if clip is screen else 'clipped'}."
                break


def _spilled(scrollers, drawn):
    """Text belongs to the last panel that was drawn under it, and to no other text's place on that panel."""
    panels, placed = defaultdict(list), defaultdict(list)
    for item in drawn:
        # What scrolls together is compared as if it were all in view.
        box, scroller = item.box, None
        for clip in reversed(item.clips):
            if scroller := next((scroller for scroller in scrollers if clip.is_about(scroller)), None):
                break
            box &= clip
        if not item.text:
            if min(box.width, box.height) > WIDEST_SCROLLBAR:
                panels[scroller].append(box)
            continue
        under = next((panel for panel in reversed(panels[scroller]) if panel.meets(box)), None)
        if under and not under.holds(box):
            yield f"{item.text!r} runs over the edge of a panel."
        for text, other in placed[scroller, under]:
            if text != item.text and other.meets(box):
                yield f"{item.text!r} is drawn over {text!r}."
        placed[scroller, under].append((item.text, box))
