// Stands between Flet's client and its socket, so that the client never sees a drop.
// connection.py is the other end, and lists the frames.
(() => {
  const RETRY_MS = 200, PROBE_MS = 1000, OPEN_MS = 4000, ASK_EVERY_MS = 3000, ANSWER_MS = 5000, QUIET_MS = 100;
  const SLOWEST_BYTES_PER_MS = 50;
  const reconnecting = () => message("Reconnecting… Your game is saved.");
  const noSocket = () => message(
    "This browser reaches Companion, but cannot keep a connection to it. On an iPhone, close the browser and open it" +
    " again, or turn off iCloud Private Relay for this Wi-Fi. You can also referee on the hosting computer." +
    " The players' pages still work, and your game is saved."
  );
  const tooMany = () => message("Too many screens are open on this Companion. Close one, and this one opens by itself.");

  const RealSocket = WebSocket, realFetch = fetch;
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  let flet, address, registration;
  let socket = null, isWelcomed = false, isSeeking = false, failures = 0;
  let id = null, received = 0, missed = 0;
  // Flet's frames that the server has not confirmed, and how many it has.
  let outbox = [], confirmed = 0;
  // While a new session is being drawn, its frames wait here, so that the last screen stays in view.
  let held = null, releasing;
  let heardAt = 0, deadline = null;

  const say = (frame) => socket.send(JSON.stringify(frame));
  const deliver = (data) => flet.dispatchEvent(new MessageEvent("message", { data }));

  function expectAnswer(ms) {
    const waiting = socket.bufferedAmount;
    deadline = setTimeout(() => {
      // An upload that is still moving is as good as an answer.
      if (socket.bufferedAmount !== waiting && waiting > 1000) expectAnswer(ms);
      else lose();
    }, ms);
  }

  function ask() {
    if (!isWelcomed || deadline) return;
    say({ received });
    expectAnswer(ANSWER_MS);
  }

  function open() {
    const mine = (socket = new RealSocket(address));
    mine.binaryType = "arraybuffer";
    mine.onopen = () => {
      const page = { route: location.pathname + location.search, width: innerWidth, height: innerHeight };
      say({ id, received, version: companion.version, page, device: device.greeting() });
    };
    mine.onmessage = ({ data }) => hear(data);
    mine.onclose = ({ code }) => lose(code);
    expectAnswer(OPEN_MS);
  }

  function drop(code) {
    failures = isWelcomed ? 0 : failures + 1;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    clearTimeout(deadline);
    [socket, isWelcomed, deadline] = [null, false, null];
    companion.tell(code === 1013 ? tooMany() : failures >= 3 ? noSocket() : reconnecting());
  }

  function lose(code) {
    drop(code);
    seek();
  }

  /** A browser waits longer after each socket that fails, so one is opened only when the server answers. */
  async function seek() {
    if (isSeeking) return;
    isSeeking = true;
    await pause(Math.min(failures, 10) * RETRY_MS);
    while (!document.hidden && !(await serverAnswers())) {
      failures = 0;
      companion.tell(reconnecting());
      await pause(RETRY_MS);
    }
    isSeeking = false;
    if (!document.hidden) open();
  }

  function serverAnswers() {
    const request = new AbortController();
    setTimeout(() => request.abort(), PROBE_MS);
    return fetch("/api/health", { cache: "no-store", signal: request.signal }).then((reply) => reply.ok, () => false);
  }

  function hear(data) {
    clearTimeout(deadline);
    [heardAt, deadline] = [Date.now(), null];
    if (typeof data !== "string") {
      received++;
      if (!companion.isOpen) companion.opened();
      return held ? hold(data) : deliver(data);
    }
    const frame = JSON.parse(data);
    if (frame.reload) location.reload();
    else if (frame.device) device.obey(frame.device, ++received <= missed);
    else if (frame.coming) expectAnswer(ANSWER_MS + frame.coming / SLOWEST_BYTES_PER_MS);
    else if (frame.id) welcome(frame);
    else confirm(frame.received);
  }

  function confirm(count) {
    outbox.splice(0, count - confirmed);
    confirmed = count;
  }

  function welcome(frame) {
    if (frame.id !== id) {
      [id, received, outbox, confirmed, held] = [frame.id, 0, [registration], 0, companion.isOpen ? [] : null];
      clearTimeout(releasing);
    }
    [isWelcomed, failures, missed] = [true, 0, frame.sent];
    confirm(frame.received);
    for (const unconfirmed of outbox) socket.send(unconfirmed);
    if (!held) companion.tell("");
  }

  function hold(frame) {
    held.push(frame);
    clearTimeout(releasing);
    // The first frame is an empty page.
    if (held.length > 1) releasing = setTimeout(release, QUIET_MS);
  }

  function release() {
    const frames = held;
    held = null;
    frames.forEach(deliver);
    device.obey({ secret: false });
    if (isWelcomed) companion.tell("");
  }

  /** A socket that died while the phone slept still looks open, and a new one is quicker than finding out. */
  function wake() {
    if (!registration || document.hidden) return;
    if (isWelcomed && Date.now() - heardAt > ASK_EVERY_MS + PROBE_MS) drop();
    // Without asking whether the server answers, since that request would go over a connection that died too.
    if (!socket && !isSeeking) open();
    else ask();
  }

  window.WebSocket = class extends EventTarget {
    constructor(url) {
      super();
      [flet, address] = [this, url];
      Object.assign(this, { readyState: RealSocket.CONNECTING, protocol: "", binaryType: "arraybuffer" });
      setTimeout(() => {
        this.readyState = RealSocket.OPEN;
        this.dispatchEvent(new Event("open"));
      });
    }

    send(data) {
      const frame = data.slice();
      if (!registration) {
        registration = frame;
        return open();
      }
      outbox.push(frame);
      if (isWelcomed) socket.send(frame);
      ask();
    }

    close() {}
  };

  // Flutter would leave a gap for a picture or a font that the Wi-Fi cut off, so that is asked for until it has come whole.
  window.fetch = async (asked, options) => {
    const { pathname } = new URL(asked.url ?? asked, document.baseURI);
    while (/^\/(art|assets\/fonts)\//.test(pathname)) {
      try {
        const reply = await realFetch(asked, options);
        await reply.clone().arrayBuffer();
        return reply;
      } catch (error) {
        if (!(error instanceof TypeError)) throw error;
        await pause(PROBE_MS);
      }
    }
    return realFetch(asked, options);
  };

  setInterval(() => document.hidden || ask(), ASK_EVERY_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", () => (isWelcomed ? lose() : wake()));
  addEventListener("pagehide", ({ persisted }) => isWelcomed && !persisted && say({ closed: true }));
  companion.isReady = true;
})();
