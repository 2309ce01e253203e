// As much of a WebSocket as the pages use, made of plain requests. web/polling.py is its other end.
// The TV loads this too, so it is written for browsers as old as Chromium 69.
class PolledSocket {
  constructor(url) {
    this.url = url;
    this.stop = new AbortController();
    this.sending = Promise.resolve().then(() => this.tell("onopen"));
  }

  // One at a time, so that frames arrive in order.
  send(body) {
    this.sending = this.sending.then(() => this.request({ method: "POST", body }));
  }

  close() {
    this.stop.abort();
  }

  tell(handler, event) {
    if (this[handler]) this[handler](event);
  }

  async request(options) {
    const reply = await fetch(this.url, { ...options, signal: this.stop.signal })
      .then((response) => response.json())
      .catch(() => ({ frames: [], closed: {} }));
    if (reply.id) this.url += `/${reply.id}`;
    for (const data of reply.frames) this.tell("onmessage", { data });
    if (reply.closed) this.tell("onclose", reply.closed);
    else if (reply.id || !options) this.request();
  }
}
