"""Stands for the Wi-Fi: it carries connections between two ports on loopback, until it is cut or stalls."""

import selectors
import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, server):
        self._server, self._listener = server, socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.language, self.glossary = server.language, server.glossary
        self._pairs, self._stalled, self._works, self._open = {}, [], True, True
        self._selector, self._lock = selectors.DefaultSelector(), threading.Lock()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._thread = threading.Thread(target=self._run, daemon=True)

    def cut(self):
        """Every connection is closed, and so is each new one, until `mend`."""
        with self._lock:
            self._works = False
            for end in self._release(list(self._pairs)):
                end.close()

    def mend(self):
        self._works = True

    def stall(self):
        """The open connections still look open and carry nothing, as after a phone's sleep. New ones work."""
        with self._lock:
            self._stalled += self._release(list(self._pairs))

    def _release(self, ends):
        for end in ends:
            self._selector.unregister(end)
            del self._pairs[end]
        return ends

    def _run(self):
        while self._open:
            for ready, _ in self._selector.select(0.02):
                with self._lock:
                    if ready.fileobj is self._listener:
                        self._accept()
                    elif ready.fileobj in self._pairs:
                        self._carry(ready.fileobj, self._pairs[ready.fileobj])

    def _accept(self):
        near, _ = self._listener.accept()
        far = None
        with suppress(ConnectionError):
            far = socket.create_connection(("127.0.0.1", self._server.port)) if self._works else None
        if far is None:
            near.close()
            return
        self._pairs |= {near: far, far: near}
        for end in near, far:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._selector.register(end, selectors.EVENT_READ)

    def _carry(self, source, target):
        with suppress(ConnectionError):
            if data := source.recv(2**16):
                target.sendall(data)
                return
        for end in self._release([source, target]):
            end.close()

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._open = False
        self._thread.join()
        for end in (*self._pairs, *self._stalled, self._listener):
            end.close()
