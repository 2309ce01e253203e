// A page's socket, which comes back by itself and falls back on plain requests.
// The TV loads this too, so it is written for browsers as old as Chromium 69.
const PULSE_MS = 5000, PATIENCE_MS = 4000, OPENING_MS = 2000, LONGEST_PAUSE_MS = 2000;

class Connection {
  // The server listens at `path`/live and `path`/polled.
  constructor(path, token, { onMessage, onState, onRefused }) {
    Object.assign(this, { path, token, onMessage, onState, onRefused, state: "connecting", pause: 0, polling: false });
  }

  start() {
    const wake = () => document.hidden || (this.socket ? this.check() : this.connect());
    document.addEventListener("visibilitychange", wake);
    for (const event of ["online", "pageshow", "focus"]) addEventListener(event, wake);
    addEventListener("offline", () => this.check());
    this.connect();
  }

  connect() {
    clearTimeout(this.retry);
    const socket = (this.socket = this.open());
    // The server sends the page's HTML whole at first, and then only the lines that change.
    const lines = [];
    this.expect();
    // On some iPhones a WebSocket neither opens nor fails.
    this.opening = setTimeout(() => this.drop(), OPENING_MS);
    socket.onopen = () => {
      clearTimeout(this.opening);
      socket.send(JSON.stringify({ token: this.token }));
    };
    socket.onmessage = ({ data }) => {
      clearTimeout(this.doubt);
      this.doubt = null;
      if (this.state !== "connected") this.arrive();
      const { edits, ...frame } = JSON.parse(data);
      for (const [start, count, added] of edits || []) lines.splice(start, count, ...added);
      this.onMessage(edits ? { ...frame, html: lines.join("\n") } : frame);
    };
    socket.onclose = ({ code, reason }) => {
      // Sending the same again would end the same way.
      if ([4401, 4404, 4413, 4422].includes(code)) this.refused(code - 4000, reason);
      else this.drop();
    };
  }

  // The server reads the language when a socket opens.
  reconnect() {
    if (this.socket) this.drop(true);
    this.become("connecting");
    this.connect();
  }

  open() {
    try {
      if (!this.polling) return new WebSocket(`${location.origin.replace("http", "ws")}${this.path}/live`);
    } catch {
      // This browser has WebSockets switched off.
      this.polling = true;
    }
    return new PolledSocket(`${this.path}/polled`);
  }

  arrive() {
    this.pause = 0;
    this.beat = setInterval(() => this.check(), PULSE_MS);
    this.become("connected");
  }

  refused(status, reason) {
    this.drop(true);
    this.onRefused(status, reason);
  }

  // A socket that has died in a pocket looks open, so it is asked to speak.
  check() {
    if (this.state !== "connected") return;
    this.socket.send("{}");
    this.expect();
  }

  expect() {
    this.doubt = this.doubt || setTimeout(() => this.drop(), PATIENCE_MS);
  }

  drop(refused = false) {
    // A way that has not reached the server gives the other its turn.
    if (this.state !== "connected" && !refused) this.polling = !this.polling;
    clearTimeout(this.opening);
    clearTimeout(this.doubt);
    clearInterval(this.beat);
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = this.doubt = null;
    // A page that has just loaded is not offline until both ways have failed.
    if (this.state !== "connecting" || !this.polling) this.become("offline");
    this.pause = Math.min(LONGEST_PAUSE_MS, this.pause * 2 + 100);
    this.retry = setTimeout(() => document.hidden || this.connect(), this.pause);
  }

  become(state) {
    this.state = state;
    this.onState();
  }
}

// A show is not played out once the group has gone on to another game.
const hasMovedOn = (frames) => frames.some((frame) => frame.elsewhere);
