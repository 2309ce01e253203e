// A seat's socket, which sends each tap again, with the same key, until it is answered.
class SeatConnection extends Connection {
  constructor(token, handlers) {
    super("/seat", token, handlers);
    this.outbox = this.#stored();
  }

  send(tap) {
    // crypto.randomUUID needs HTTPS.
    const key = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
    this.#keep([...this.outbox, { key, ...tap }]);
    if (this.state === "connected") {
      this.socket.send(JSON.stringify(this.outbox.at(-1)));
      this.check();
    }
    return key;
  }

  answered(key) {
    this.#keep(this.outbox.filter((tap) => tap.key !== key));
  }

  arrive() {
    for (const tap of this.outbox) this.socket.send(JSON.stringify(tap));
    super.arrive();
  }

  refused(status, reason) {
    this.#keep([]);
    super.refused(status, reason);
  }

  // Storage can be switched off or full. Taps then last as long as the page.
  #stored() {
    try {
      return JSON.parse(sessionStorage.getItem(this.token)) ?? [];
    } catch {
      return [];
    }
  }

  #keep(outbox) {
    this.outbox = outbox;
    try {
      sessionStorage.setItem(this.token, JSON.stringify(outbox));
    } catch {}
  }
}
