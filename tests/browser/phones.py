"""A player's phone, for tests that drive a real browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screens import PATIENCE, SCREENSHOTS, TAKES_SCREENSHOTS

PATIENCE_MS = PATIENCE
FAULTS = Path(__file__).with_name("guest_faults.js").read_text(encoding="utf-8")


class Phone:
    """Each step waits for what it needs, shows included, and fails if the page has a fault."""

    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))

    def join(self, url, name):
        """From the address in the table's QR code. Once play has begun, use `ask_for_seat` and `wait_until`."""
        self.ask_for_seat(url, name)
        return self.wait_until("connected")

    def join_night(self, url, name, colour=None):
        """From the address in the night's QR code. `colour` is one's name, such as "Teal"."""
        self.page.goto(url)
        self.page.get_by_role("textbox").fill(name)
        if colour:
            self.page.get_by_role("radio", name=colour).check()
        self.tap("Join the night")
        return self.wait_until("connected")

    def save_picture(self, folder):
        """At the night's end, in one tap. It gives the file."""
        with self.page.expect_download() as saving:
            self.page.get_by_role("link", name="Save the picture").click()
        self.check()
        saving.value.save_as(file := Path(folder, saving.value.suggested_filename))
        return file

    def ask_for_seat(self, url, name):
        self.page.goto(url)
        self.tap(name)

    def open(self, url):
        """Straight to a seat's own address."""
        self.page.goto(url)
        return self.wait_until("connected")

    def wait_until(self, state):
        """Which is "connected" or "offline"."""
        expect(self.page.locator("body")).to_have_attribute("data-line", state, timeout=PATIENCE_MS)
        return self

    def button(self, label):
        """By its whole label, whatever small print follows, on the sheet that is on top."""
        buttons = self.page.locator("dialog[open] button:visible, body:not(:has(dialog[open])) button:visible")
        whole = re.compile(rf"^\s*{re.escape(label)}\s*$")
        return buttons.filter(has_text=whole).or_(buttons.filter(has=self.page.locator("bdi", has_text=whole))).first

    def offers(self, label):
        """Right now, without waiting."""
        button = self.button(label)
        return button.count() > 0 and button.is_enabled()

    def tap(self, *labels):
        for label in labels:
            self.button(label).wait_for()
            self.check()
            self.button(label).click()

    def run(self, script):
        return self.page.evaluate(script)

    def check(self):
        assert self.errors + self.run(FAULTS) == []

    def type(self, text):
        """Into the blank that is open, and go on."""
        field = self.page.locator("#sheet input")
        field.fill(text)
        field.press("Enter")

    def write(self, text):
        """Into the open blank of several lines, without going on."""
        self.page.locator("#sheet textarea").fill(text)
        return self

    def hand_in(self, label):
        """A secret order, in its two taps. It is saved when this returns."""
        self.tap(label, "Hand it in")
        self.page.wait_for_function("() => sessionStorage.getItem(location.pathname.split('/').pop()) === '[]'")
        assert not self.page.locator(".said.harm").count(), self.text

    def peek(self):
        """What shows only while its button is held."""
        self.button("Hold to see your secrets").hover()
        self.page.mouse.down()
        secrets = self.page.locator(".secret:visible").all_inner_texts()
        self.page.mouse.up()
        return "\n".join(secrets)

    def shot(self, name):
        if TAKES_SCREENSHOTS:
            self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    def skip_show(self):
        self.page.keyboard.press("Escape")

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True, timeout=PATIENCE_MS)
        self.check()

    @property
    def text(self):
        return self.page.locator("body").inner_text()
