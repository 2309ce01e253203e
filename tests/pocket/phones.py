"""A phone with the pocket edition: a browser whose storage is on the disk, and that can be killed."""

import json
import os
import signal
import time
from contextlib import suppress

from playwright.sync_api import Error

from tests.browser.conftest import CHROMIUM, FEWER_FRAMES
from tests.browser.layout import LayoutCheck
from tests.browser.screens import PATIENCE, UNPAINTED, Screen

# Tells the test of each frame that Python sends to Flutter, as a socket would.
HEAR_FRAMES = """window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => data instanceof Uint8Array && heard(data.length));
    }
}"""
HOME = "Companion is unofficial"


class Pocket(Screen):
    def __init__(self, page, url, checked):
        self.page, self.taps, self._tapped = page, 0, 0.0
        self.frames, self._answered = [], None
        page.expose_function("heard", lambda size: self._hear(bytes(size)))
        page.add_init_script(HEAR_FRAMES)
        self.layout = LayoutCheck(page) if checked else lambda: None
        page.goto(url)

    def opened(self):
        """A first start compiles Python, so it gets longer."""
        self.page.locator("#curtain").wait_for(state="hidden", timeout=8 * PATIENCE)
        self.wake()
        return self

    def reload(self):
        self.page.reload()
        return self.opened()

    def curtain_says(self, words):
        self.page.locator("#curtain").filter(has_text=words).wait_for(timeout=3 * PATIENCE)
        return self

    def go(self, route):
        self.page.evaluate("route => location.hash = route", route)
        self._acted()
        return self

    def until(self, script, given=None):
        deadline = time.monotonic() + 3 * PATIENCE / 1000
        while not self.page.evaluate(script, given):
            assert time.monotonic() < deadline, script
            self.page.wait_for_timeout(100)
        return self

    def archive(self):
        self.go("/data").sees("Backups")
        with self.page.expect_download() as download:
            self.tap("Export the archive")
        return json.loads(download.value.path().read_bytes())

    @property
    def worker(self):
        return self.page.workers[-1]


class Phone:
    def __init__(self, playwright, profile, *arguments, checked=True, **options):
        self.checked = checked
        self._launch = lambda: playwright.chromium.launch_persistent_context(
            profile,
            executable_path=CHROMIUM["executable_path"],
            args=[*CHROMIUM["args"], *arguments],
            **{"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce", **options},
        )
        self.errors, self.requests, self.context = [], [], None

    def open(self, url, script=""):
        if self.context is None:
            self.context = self._launch()
            self.context.set_default_timeout(PATIENCE)
            self.context.on("weberror", lambda fault: self.errors.append(fault.error))
            self.context.on("console", lambda said: "Traceback" in said.text and self.errors.append(said.text))
            self.context.on("response", lambda reply: self.requests.append((reply.url, reply.status)))
        page = self.context.new_page()
        page.add_init_script(script)
        if self.checked:
            page.add_init_script(FEWER_FRAMES)
            page.add_init_script(UNPAINTED)
        return Pocket(page, url, self.checked)

    def processes(self):
        tools = self.context.browser.new_browser_cdp_session()
        return [process["id"] for process in tools.send("SystemInfo.getProcessInfo")["processInfo"]]

    def kill(self, processes=None):
        """Every process of the browser at once, with no chance to tidy up."""
        for process in processes or self.processes():
            with suppress(OSError):
                os.kill(process, getattr(signal, "SIGKILL", signal.SIGTERM))
        self.close()

    def close(self):
        if self.context:
            with suppress(Error):
                self.context.close()
            self.context = None
