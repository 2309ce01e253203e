"""The open table's sealed box: written orders from phones, paged on the TV, and crowded tallies."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.crowds import LONG_NAMES
from tests.browser.phones import Phone
from tests.browser.screens import Screen
from tests.browser.test_open_table import ask
from tests.browser.tvs import Tv

QUESTION = "Your orders for spring?"
ORDERS = "Army Paris to Burgundy\nFleet Brest to the <b>Channel</b>\n\nIf Munich moves, hold."
TREATY = "\n".join(f"Article {number}: the fleets keep to their harbours until the autumn." for number in range(1, 31))
# The words that are in sight on the TV's page, in the order of the listing.
ON_THE_PAGE = """() => {
  const pages = document.querySelector(".pages"), { left, right } = pages.getBoundingClientRect();
  const walker = document.createTreeWalker(pages, NodeFilter.SHOW_TEXT), range = document.createRange(), words = [];
  while (walker.nextNode()) {
    for (const word of walker.currentNode.data.matchAll(/\\S+/g)) {
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + 1);
      const { x } = range.getBoundingClientRect();
      if (x >= left && x < right) words.push(word[0]);
    }
  }
  return words.join(" ");
}"""


def begin(server, players, **options):
    with server.client() as api:
        made = api.post("/api/tables", json={"game": "open-table", "players": players, "options": options}).json()

    def do(move, /, **fields):
        with server.client() as api:
            api.post(f"/api/tables/{made['code']}/moves", json={"do": move, **fields}).raise_for_status()

    return made["code"], made["seats"], do


def test_written_orders_from_phones_are_paged_on_the_tv(server, new_page):
    first, second, third, fourth = players = LONG_NAMES[:4]
    code, seats, do = begin(server, players, turn_marker=True)
    one, other = (Phone(new_page(360, 640)).open(f"{server.url}/seat/{seats[name]}") for name in (first, second))
    page = new_page(1280, 720)
    page.clock.install()
    tv = Tv(page, server, f"/tv/{code}")
    do("ask", question=QUESTION, seconds=600)
    one.sees("left")
    one.shot("box-phone-asked")
    one.tap("Write it")
    field = one.write("🎲" * 2001).page.locator("#sheet textarea")
    one.sees("Characters to cut: 1")
    assert not one.offers("Hand it in")
    one.write("🎲" * 2000).tap("Hand it in")
    one.sees("Handed in")

    one.tap("Change your answer", "Write it")
    expect(field).to_have_value("🎲" * 2000)
    one.write(ORDERS + "\x07")
    other.hand_in("Abstain")
    do("end-turn")
    one.tap("Hand it in")
    one.sees("cannot be shown")
    expect(field).to_have_value(ORDERS + "\x07")
    one.write(ORDERS).shot("box-phone-writing")
    one.page.reload()
    one.wait_until("connected").tap("Change your answer", "Write it")
    expect(field).to_have_value(ORDERS)
    one.page.context.set_offline(True)
    one.wait_until("offline").tap("Hand it in")
    one.sees("is sent as soon as you are back")
    one.page.context.set_offline(False)
    one.sees("Handed in")
    assert "Burgundy" not in str(tv.frames)

    do("hand-in", by=third, text=TREATY)
    do("hand-in", by=fourth, text="Everyone holds.")
    other.sees(ORDERS)
    other.sees(TREATY)
    other.shot("box-phone-orders")
    tv.sees(QUESTION, f"{second} abstained.", "1 of ").shot("box-tv-orders")
    pages, read = int(re.search(r"1 of (\d+)", page.locator(".pager").inner_text())[1]), []
    assert pages > 1 and page.evaluate("parseFloat(getComputedStyle(document.querySelector('.quoted')).fontSize)") > 27
    for number in range(1, pages + 1):
        # Scoring meanwhile does not turn the page back.
        do("count", player=first, by=1)
        read.append(tv.sees(f"{number} of {pages}").page.evaluate(ON_THE_PAGE))
        if number == 2:
            tv.sees(f"{third}, continued")
        if number == 1:
            page.clock.fast_forward(45_000)
        else:
            page.keyboard.press("ArrowDown")
    tv.sees(f"1 of {pages}")
    assert all(" ".join(text.split()) in " ".join(read) for text in (ORDERS, TREATY, "Everyone holds."))


@pytest.mark.long
def test_orders_on_the_passed_device_for_the_referee_alone_and_then_for_all(server, new_page):
    saved = {"question": QUESTION, "opens": "referee", "seconds": 900}
    code, _, do = begin(server, ["Ana", "Ben", "Cy"], guided=True, question=saved)
    referee = Screen(new_page(360, 640), server, f"/table/{code}").sees("Ask everyone").shot("box-saved")
    referee.counting().tap("Ask everyone").sees("0 of 3 handed in").shot("box-timed")
    assert referee.taps == 1
    referee.tap("Pass the device").counting().tap("I am Ana").sees("Abstain").shot("box-passed").tap("Write it")
    referee.type("Type it here", ORDERS, enter=False)
    do("hand-in", by="Cy", text=TREATY)
    referee.sees(f"{len(ORDERS)} of 2000").shot("box-passed-writing").tap("Done").sees("Pass to Ben")
    referee.tap("I am Ben").tap("Abstain").tap("Hand it in").sees("Open to the referee alone", "1 of ")
    assert referee.taps == 6 and not referee.was_sent("Article")
    with referee.holding("Hold to read"):
        referee.sees("Ben abstained.\nAna\nArmy Paris to Burgundy\n").shot("box-referee-pages")
    with referee.sees_no("Burgundy").tap("Next page", "Next page").sees("3 of ").holding("Hold to read"):
        referee.sees("Cy, continued\n", "Article")
    assert referee.counting().tap("Ask again").sees("0 of 3 handed in").tap("Cancel the question").taps == 2

    ask(referee, "And for autumn?", "Text", "All together", "15 minutes").sees("0 of 3 handed in")
    for name, text in (("Ana", ORDERS), ("Ben", "Hold"), ("Cy", TREATY)):
        do("hand-in", by=name, text=text)
    referee.sees(f"Ana said {ORDERS}").shot("box-orders")
    do("ask", opens="tally", seconds=1)
    referee.sees("Time is up and nobody has answered", "Ask again", "Ask everyone").shot("box-lapsed")


@pytest.mark.long
@pytest.mark.parametrize("size", [(360, 640), (740, 360)], ids=str)
def test_crowded_tallies_with_long_names_are_whole_on_every_screen(server, new_page, size):
    code, seats, do = begin(server, LONG_NAMES, guided=True, turn_marker=True)
    phone = Phone(new_page(*size)).open(f"{server.url}/seat/{seats[LONG_NAMES[0]]}")
    referee, tv = Screen(new_page(*size), server, f"/table/{code}"), Tv(new_page(1280, 720), server, f"/tv/{code}")
    rounds = {
        "names": ("player", "tally", [*LONG_NAMES[:10], LONG_NAMES[1], None]),
        "votes": ("player", "together", [LONG_NAMES[place % 5 % 3] for place in range(12)]),
        "numbers": ("number", "tally", [10**15, -(10**15), *range(8), 7, None]),
        "bids": ("number", "together", range(1495, 1507)),
        "texts": ("text", "tally", [ORDERS, ORDERS, *(f"{name} did it in the library" for name in LONG_NAMES[2:])]),
    }
    for kind, (takes, opens, answers) in rounds.items():
        question = f"And now the {kind}?"
        do("ask", question=question, takes=takes, opens=opens)
        phone.sees(question)
        phone.shot(f"box-phone-asked-{kind}-{size[0]}")
        for name, said in zip(LONG_NAMES, answers, strict=True):
            do("hand-in", by=name, **({"pass": True} if said is None else {takes: said}))
        referee.sees(question, "Put the box away").shot(f"box-{kind}-{size[0]}")
        tv.sees(question, "The box is open").shot(f"box-tv-{kind}")
        phone.sees("The box is open")
        phone.shot(f"box-phone-{kind}-{size[0]}")
