// The socket to the table. It comes back by itself, and sends each tap again, with the same key, until it is answered.
const PULSE_MS = 5000, PATIENCE_MS = 4000, OPENING_MS = 2000, LONGEST_PAUSE_MS = 2000;

class SeatConnection {
  state = "connecting";
  #socket; #beat; #doubt; #retry; #opening;
  #pause = 0;
  #polling = false;

  constructor(token, { onMessage, onState, onRefused }) {
    Object.assign(this, { token, onMessage, onState, onRefused });
    this.outbox = this.#stored();
  }

  start() {
    const wake = () => document.hidden || this.#wake();
    document.addEventListener("visibilitychange", wake);
    for (const event of ["online", "pageshow", "focus"]) addEventListener(event, wake);
    addEventListener("offline", () => this.#check());
    this.#connect();
  }

  send(tap) {
    // crypto.randomUUID needs HTTPS.
    const key = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
    this.#keep([...this.outbox, { key, ...tap }]);
    if (this.state === "connected") {
      this.#socket.send(JSON.stringify(this.outbox.at(-1)));
      this.#check();
    }
    return key;
  }

  answered(key) {
    this.#keep(this.outbox.filter((tap) => tap.key !== key));
  }

  #connect() {
    clearTimeout(this.#retry);
    const socket = (this.#socket = this.#open());
    // The server sends the page's HTML whole at first, and then only the lines that change.
    const lines = [];
    this.#expect();
    // On some iPhones a WebSocket neither opens nor fails.
    this.#opening = setTimeout(() => this.#drop(), OPENING_MS);
    socket.onopen = () => {
      clearTimeout(this.#opening);
      socket.send(JSON.stringify({ token: this.token }));
    };
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#doubt);
      this.#doubt = null;
      if (this.state !== "connected") this.#arrive();
      const { edits, ...frame } = JSON.parse(data);
      for (const [start, count, added] of edits ?? []) lines.splice(start, count, ...added);
      this.onMessage(edits ? { ...frame, html: lines.join("\n") } : frame);
    };
    socket.onclose = ({ code, reason }) => {
      // Sending the same again would end the same way.
      const refused = [4401, 4404, 4413, 4422].includes(code);
      if (refused) this.#keep([]);
      this.#drop(refused);
      if (refused) this.onRefused(code - 4000, reason);
    };
  }

  #open() {
    try {
      if (!this.#polling) return new WebSocket(`${location.origin.replace("http", "ws")}/seat/live`);
    } catch {
      // This browser has WebSockets switched off.
      this.#polling = true;
    }
    return new PolledSocket("/seat/polled");
  }

  #arrive() {
    this.#pause = 0;
    this.#beat = setInterval(() => this.#check(), PULSE_MS);
    for (const tap of this.outbox) this.#socket.send(JSON.stringify(tap));
    this.#become("connected");
  }

  // A socket that has died in a pocket looks open, so it is asked to speak.
  #check() {
    if (this.state !== "connected") return;
    this.#socket.send("{}");
    this.#expect();
  }

  #expect() {
    this.#doubt ??= setTimeout(() => this.#drop(), PATIENCE_MS);
  }

  #drop(refused = false) {
    // A way that has not reached the server gives the other its turn.
    if (this.state !== "connected" && !refused) this.#polling = !this.#polling;
    clearTimeout(this.#opening);
    clearTimeout(this.#doubt);
    clearInterval(this.#beat);
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = this.#doubt = null;
    // A page that has just loaded is not offline until both ways have failed.
    if (this.state !== "connecting" || !this.#polling) this.#become("offline");
    this.#pause = Math.min(LONGEST_PAUSE_MS, this.#pause * 2 + 100);
    this.#retry = setTimeout(() => document.hidden || this.#connect(), this.#pause);
  }

  #wake() {
    if (this.#socket) this.#check();
    else this.#connect();
  }

  #become(state) {
    this.state = state;
    this.onState();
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
