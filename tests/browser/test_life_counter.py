"""The life counter, on a phone that lies flat on the table."""

import pytest

from companion.engine.language import best_language
from companion.engine.messages import in_context
from tests.browser.crowds import LONG_NAMES
from tests.browser.screens import Screen
from tests.browser.test_layout import Tour

LIFE = {"name": "Life", "start": 40, "out_at_zero": True}
# In the page, since a busy machine can take so long over each of Playwright's touches that it becomes a hold.
_DRUM = """async ([places, times]) => {
  for (let round = 0; round < times; round++) {
    for (const type of ["pointerdown", "pointerup"]) places.forEach(([clientX, clientY], finger) =>
      document.elementFromPoint(clientX, clientY).dispatchEvent(new PointerEvent(type, {
        clientX, clientY, pointerId: 10 + finger, pointerType: "touch",
        buttons: Number(type === "pointerdown"), bubbles: true,
      })));
    await new Promise((next) => setTimeout(next, 40));
  }
}"""


def touch(phone, *labels, times=1):
    """A finger on each, all down together and up together, up to 25 times a second."""
    phone._pause()
    phone.page.evaluate(_DRUM, [[phone.reach(phone.button(label)) for label in labels], times])
    phone.taps += times * len(labels)
    return phone


def hold(phone, label, until):
    phone._pause()
    with phone.holding(label):
        phone.sees(until)
    phone.taps += 1
    return phone


def test_four_play_from_the_ready_set_up_to_the_end(server, new_page):
    server.table("basic", ["Ana", "Ben", "Cy", "Di"])
    phone = Screen(new_page(360, 640, has_touch=True), server).sees("Life counter").counting()
    phone.tap("Life counter", "The same players").sees("Remove Di").shot("life-set-up").tap("Start")
    phone.sees("Ana, Life 20", "Di, Life 20")
    assert phone.taps == 3

    touch(phone.counting(), "Ana's Life −1", "Cy's Life +1", times=7).sees("Ana, Life 13", "Cy, Life 27").shot("life")
    hold(phone, "Ben's Life −1", "Ben, Life 15")
    # One tap for each point, or one hold for five.
    assert phone.taps == 15

    phone.counting().tap("Show Di's Poison").sees("Di, Poison 0")
    hold(phone, "Di's Poison +1", "Di, Poison 5").shot("life-poison")
    hold(phone, "Di's Poison +1", "Di is out").tap("Bring Di back").sees_no("Di is out")
    phone.tap(phone.starting("Undo")).sees("Di is out").shot("life-out")
    assert phone.taps == 5

    phone.counting().tap("All", "Cy, 27").sees("Cy, 27, left out").shot("life-all")
    touch(phone, "−5", times=2).sees("Ana, 3, chosen", "Ben, 5, chosen").tap("Close")
    assert phone.taps == 5
    hold(phone, "Ben's Life −1", "Ben is out")
    touch(phone, "Ana's Life −1", times=3).sees("Cy wins", "Rematch")
    # A ready set-up names its counters in the host's language.
    life = in_context("counter", "Life").words(best_language([server.language or "en"]))
    lives = {name: figures["counters"][life] for name, figures in server.view(phone.code)["players"].items()}
    assert lives == {"Ana": 0, "Ben": 0, "Cy": 27, "Di": 20}


@pytest.mark.long
def test_every_table_size_and_the_set_up_fit_with_long_names(server, new_page):
    tour = Tour(new_page(360, 640, reduced_motion="reduce"), server).sees("Life counter")
    further = [{"name": name} for name in ("Poison", "Commander damage", "Energy", "Experience")]
    for players, counters in ((1, 0), (2, 0), (3, 2), (5, 1), (6, 4)):
        options = {"layout": "life", "counters": [LIFE, *further[:counters]], "turn_marker": players > 3}
        code = server.table("open-table", LONG_NAMES[:players], **options)
        tour.play(code, {"do": "count", "player": LONG_NAMES[0], "by": 1960 if players == 3 else -31})
        if players > 3:
            tour.play(code, {"do": "count", "player": LONG_NAMES[2], "by": -40})
        tour.go(f"/table/{code}", f"{LONG_NAMES[players - 1]}, Life").at_every_size(f"life-{players}")
    tour.tap("All").sees("Another amount").at_every_size("life-all").tap("Close")
    tour.tap("More").sees("Show the whole table").at_every_size("life-more")
    tour.tap("Change the seating").sees("How do you sit?").at_every_size("life-seating")
    # Text that is turned escapes the layout check, so the panels are checked facing one way.
    tour.tap("All face one way", "Done").sees_no("How do you sit?").at_every_size("life-propped-up")
    tour.tap("More", "Show the whole table").sees("Fill the screen again").at_every_size("life-left")
    tour.go("/new/open-table", "Life counter").tap("Life counter", "Change the details").sees("Counter 2")
    tour.at_every_size("life-details")
