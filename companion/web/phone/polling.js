// As much of a WebSocket as the page uses, made of plain requests. web/polling.py is its other end.
class PolledSocket {
  #url; #sending;
  #stop = new AbortController();

  constructor(url) {
    this.#url = url;
    queueMicrotask(() => this.onopen?.());
  }

  // One at a time, so that frames arrive in order.
  send(body) {
    const post = () => this.#request({ method: "POST", body });
    this.#sending = this.#sending?.then(post) ?? post();
  }

  close() {
    this.#stop.abort();
  }

  async #request(options) {
    const reply = await fetch(this.#url, { ...options, signal: this.#stop.signal })
      .then((response) => response.json())
      .catch(() => ({ frames: [], closed: {} }));
    if (reply.id) this.#url += `/${reply.id}`;
    for (const data of reply.frames) this.onmessage?.({ data });
    if (reply.closed) this.onclose?.(reply.closed);
    else if (reply.id || !options) this.#request();
  }
}
