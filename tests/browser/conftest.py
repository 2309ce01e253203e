import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from companion.engine.language import languages
from tests.browser.screens import PATIENCE, UNPAINTED
from tests.servers import Server

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    # Whatever slips past the pages' own routing still cannot leave this machine.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# How the tests and the benchmarks launch it.
CHROMIUM = {"executable_path": os.environ.get("COMPANION_BROWSER") or shutil.which("chromium"), "args": QUIET}
# With no graphics card, drawing each tap's ripple sixty times a second would be most of the tests' work.
FEWER_FRAMES = """{
    const request = requestAnimationFrame;
    let last = 0, waiting = [];
    const draw = (time) => {
        last = performance.now();
        for (const callback of waiting.splice(0)) callback(time);
    };
    window.requestAnimationFrame = (callback) => {
        if (waiting.push(callback) === 1) setTimeout(() => request(draw), last + 80 - performance.now());
        return 0;
    };
}"""


@pytest.fixture(scope="module", autouse=True)
def _language_of_the_run(request):
    tag = request.config.getoption("language")
    if tag and tag not in languages():
        pytest.exit(f"--language takes one of {', '.join(languages())}, and not {tag}.")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Server, "language", tag)
        yield


# Not for the whole session: Playwright runs an event loop, beside which async tests cannot.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # Debian's shell has no windows of its own to draw, so each page opens sooner.
        shell = shutil.which(f"{CHROMIUM['executable_path']}-headless-shell")
        # No page lives long enough to repay optimising its WebAssembly, and nobody listens to its sound.
        arguments = [*QUIET, "--js-flags=--no-wasm-dynamic-tiering,--liftoff-only", "--audio-buffer-size=8192"]
        launched = playwright.chromium.launch(executable_path=shell or CHROMIUM["executable_path"], args=arguments)
        yield launched
        launched.close()


@pytest.fixture
def new_page(browser):
    with device(browser) as open_page:
        yield open_page


@contextmanager
def device(browser):
    """Each page that it opens is a device of its own. Outside requests are blocked, and fail the test."""
    contexts, outside = [], []

    def block(route):
        outside.append(route.request.url)
        route.abort()

    def open_page(width=360, height=740, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE)
        context.route(
            lambda url: urlsplit(url).scheme.startswith("http") and urlsplit(url).hostname != "127.0.0.1", block
        )
        context.add_init_script(FEWER_FRAMES)
        context.add_init_script(UNPAINTED)
        # Each new server would otherwise spend a second compressing Flutter.
        context.set_extra_http_headers({"Accept-Encoding": "identity"})
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert outside == []
