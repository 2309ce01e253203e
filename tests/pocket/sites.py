"""The pocket edition's site, built by the real command and served by a plain web host on loopback."""

import os
import sys
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.servers import companion

# run.py has put the WebAssembly wheels here, so that no test needs the network.
WHEELS = Path(sys.prefix, "wasm-wheels")
NO_PIP_SETTINGS = {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "UV_"))} | {
    "PIP_CONFIG_FILE": os.devnull,
    "NO_PROXY": "127.0.0.1",
}
OFFLINE = NO_PIP_SETTINGS | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": WHEELS.as_uri()}
SUB_PATH = "/game night/companion/"


def build(out):
    assert WHEELS.is_dir(), "Run the tests with `python3 run.py test` once. It fetches the WebAssembly wheels."
    done = companion("pocket", "--out", out, env=OFFLINE)
    assert done.returncode == 0, done.stderr
    return out


class WebHost:
    """It knows nothing of the app: it does not compress, and it has no type for most of the files."""

    def __init__(self, folder, path=SUB_PATH):
        self.folder, self.path, self.port = folder, path, 0
        self.asked, self.sent_bytes = [], 0
        self.withheld = lambda name: False
        self._server = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}{self.path.replace(' ', '%20')}"

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Handler, self))
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *given):
        self.host = host
        super().__init__(*given, directory=host.folder)

    def do_GET(self):
        name = self.path.replace("%20", " ").partition("?")[0]
        self.host.asked.append(name)
        if not name.startswith(self.host.path) or self.host.withheld(name):
            return self.send_error(404)
        self.path = "/" + name.removeprefix(self.host.path)
        # Its times are in whole seconds, in which a test can publish twice.
        del self.headers["If-Modified-Since"]
        return super().do_GET()

    def copyfile(self, source, outputfile):
        body = source.read()
        self.host.sent_bytes += len(body)
        # A browser may stop listening.
        with suppress(ConnectionError):
            outputfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, path=SUB_PATH):
    host = WebHost(folder, path).start()
    try:
        yield host
    finally:
        host.stop()
