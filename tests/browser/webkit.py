"""A player's phone in WebKit, the engine of every browser on an iPhone: WebKitGTK on a screen that nobody sees."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver
from selenium.common import JavascriptException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.phones import FAULTS, PATIENCE_MS

# The middle of the button with this label, once a finger there would press it.
PLACE = """(label) => {
    const named = (each) => (each.querySelector("bdi") ?? each).textContent.trim() === label;
    for (const button of [...document.querySelectorAll("button:enabled")].filter(named)) {
        button.scrollIntoView({block: "nearest"});
        const box = button.getBoundingClientRect(), place = [box.x + box.width / 2, box.y + box.height / 2];
        if (button.contains(document.elementFromPoint(...place))) return place.map(Math.round);
    }
}"""
# WebDriver reports no page errors, so each page is asked to keep its own, across reloads.
ERRORS = """() => {
    const keep = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`);
    window.onerror = keep;
    window.onunhandledrejection = ({reason}) => keep(reason);
    document.onsecuritypolicyviolation = ({violatedDirective}) => keep(violatedDirective);
    return sessionStorage.errors ?? "";
}"""


class WebKitPhone:
    """The steps of `Phone` that the shared playthrough takes."""

    def __init__(self, driver):
        self.driver = driver

    def run(self, script, *arguments):
        return self.driver.execute_script(f"return (\n{script}\n)(...arguments)", *arguments)

    def ask_for_seat(self, url, name):
        self.driver.get(url)
        self.tap(name)

    def wait_until(self, state):
        self._until(lambda: self.run("() => document.querySelector('.line')?.textContent") == state, state)
        self.check()

    def tap(self, *labels):
        for label in labels:
            self._place(label)
            self.check()
            finger = ActionBuilder(self.driver, duration=0)
            finger.pointer_action.move_to_location(*self._place(label)).click()
            finger.perform()

    def type(self, text):
        self._until(
            lambda: self.run("() => document.activeElement.select?.() ?? document.activeElement.matches('input')"),
            "a field",
        )
        ActionChains(self.driver).send_keys(text, Keys.ENTER).perform()

    def sees(self, text):
        self._until(lambda: text in self.text, text)
        self.check()

    def check(self):
        assert (self.run(ERRORS), self.run(FAULTS)) == ("", [])

    @property
    def text(self):
        return self.run("() => document.body?.innerText ?? ''")

    def _place(self, label):
        return self._until(lambda: self.run(PLACE, label), label)

    def _until(self, holds, what):
        # A script fails if it is run just as the page is left.
        waiting = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.05, [JavascriptException])
        try:
            return waiting.until(lambda _: holds())
        except TimeoutException:
            pytest.fail(f"Waited in vain for {what!r} on this page:\n{self.text}")


@contextmanager
def webkit_phone(home):
    program = shutil.which("WebKitWebDriver")
    if not (program and shutil.which("Xvfb")):
        pytest.skip("WebKit needs WebKitWebDriver and Xvfb (Debian: apt install webkit2gtk-driver xvfb).")
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "LANG": "en_US.UTF-8", "HOME": str(home)}
        service = webdriver.WebKitGTKService(program, env=os.environ | settings)
        options = webdriver.WebKitGTKOptions()
        driver = stack.enter_context(webdriver.WebKitGTK(options, service))
        # It goes no narrower than its own toolbar, and the page learns of the new size a moment later.
        driver.set_window_size(360, 680)
        WebDriverWait(driver, PATIENCE_MS / 1000, 0.05).until(
            lambda _: driver.execute_script("return innerWidth < 600")
        )
        yield WebKitPhone(driver)
