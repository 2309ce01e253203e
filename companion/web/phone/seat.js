// The server draws the page. This keeps what only the phone knows: what is chosen, being sent, or being read.
const SAID_MS = 5000;
const seatPath = location.pathname, reader = one("#reader");
const chosen = new Map(); // a secret question's id, and the key of the answer that is picked
const sentFrom = new Map(); // a tap's key, and where it was made
const arrivals = [];
let said = { text: "", tone: "" }, unsay, filling = null, reading = null, clockAhead = null, drawing = false;

const connection = new SeatConnection(seatPath.split("/").pop(), {
  onMessage(frame) {
    if (frame.now) clockAhead = frame.now - Date.now() / 1000;
    if (isInAnotherLanguage(frame)) changeLanguage();
    if (frame.html || frame.answered) arrive(frame);
  },
  onState: paint,
  onRefused(status, reason) {
    // The seat or its game is gone, and the server has a page that says so.
    if (![401, 404].includes(status)) say(reason, "harm");
    else if (!leaving) location.reload();
  },
});

const tableCode = () => one(".seat").dataset.code;
// No move changes these pages of the reader.
const isFixed = (what) => ["rules", "languages"].includes(what);
const isSending = (question) => connection.outbox.some((tap) => question && tap.question === question && tap.code === tableCode());

// In order, so that nothing which follows a draw shows before it has landed.
async function arrive(latest) {
  arrivals.push(latest);
  if (drawing) return;
  drawing = true;
  try {
    while (arrivals.length) {
      const frame = arrivals.shift();
      if (frame.show) {
        uncoverOwnDraw();
        await playShow(frame.show, () => hasMovedOn(arrivals) || arrivals.filter((later) => later.show).length > 1);
      }
      if (frame.html) draw(frame.html);
      else hear(frame);
    }
  } finally {
    drawing = false;
  }
}

// The sheet that asked for a draw makes way for it. Any other stays on top, with what is being typed in it.
function uncoverOwnDraw() {
  for (const { question, aside } of sentFrom.values()) if (question) aside?.close();
  if (sentFrom.has(filling?.key)) closeSheet();
}

function draw(html) {
  // A question's id is never used again, so one that is drawn afresh after a lost connection is not new.
  const calls = () => all("[data-calls]").map((prompt) => tableCode() + prompt.dataset.key);
  const before = calls(), code = tableCode(), alerted = one(".alert");
  guarded(() => redraw(one("#scene"), html));
  if (said.tone === "good" && one("[data-key=warning]")) said = { text: "", tone: "" };
  if (code !== tableCode()) chosen.clear();
  if (filling && !sentFrom.has(filling.key) && !filling.prompt.isConnected) {
    closeSheet();
    say(message("The game has moved on, so that question has closed."));
  }
  if (calls().some((key) => !before.includes(key))) call();
  else if (!alerted && one(".alert")) buzz();
  if (!alerted) one(".alert")?.parentNode.scrollTo(0, 0);
  if (code !== tableCode() || (reading?.startsWith("reveal") && !one("[data-story]"))) closeReader();
  if (reader.open && !isFixed(reading)) read(reading);
  paintSwitches();
  paint();
  loadAwake();
  offerPoster();
}

async function offerPoster() {
  const holder = one("[data-poster]");
  if (!holder || holder.drawn === holder.dataset.poster) return;
  holder.drawn = holder.dataset.poster;
  await fontsLoaded;
  // A browser remembers a failed import by its address. The next connection tries again, under another.
  const script = await import(`/phone/poster.js?${Date.now()}`).catch(() => (holder.drawn = null));
  script?.drawPoster(holder);
}

function hear({ answered, refusal, reply }) {
  const from = sentFrom.get(answered), inSheet = filling?.key === answered;
  sentFrom.delete(answered);
  connection.answered(answered);
  if (refusal) {
    if (inSheet && !filling.prompt.isConnected) closeSheet();
    say(refusal, "harm");
  } else if (reply !== undefined) {
    filling = null;
    showSheet(reply, []);
  } else {
    if (inSheet) closeSheet();
    if (from?.aside?.open && (from.question || from.aside.id === "more")) {
      from.aside.close();
      settle();
    }
    if (from?.secret) say(message("✓ Handed in"), "good");
  }
  paint();
}

function say(text, tone = "") {
  said = { text, tone };
  clearTimeout(unsay);
  // A refusal stays until the next tap.
  if (text && tone !== "harm") unsay = setTimeout(() => say(""), SAID_MS);
  paint();
}

function paint() {
  const offline = connection.state === "offline";
  document.body.dataset.line = connection.state;
  write(one(".line"), { connecting: message("connecting"), connected: message("connected"), offline: message("offline") }[connection.state]);
  let shown = said;
  if (offline && connection.outbox.length) shown = { text: message("You are offline. Your move is not in yet, and is sent as soon as you are back."), tone: "harm" };
  else if (offline && said.tone !== "harm") shown = { text: message("You are offline. Check that this phone is on the table's Wi-Fi."), tone: "harm" };
  for (const place of all(".said")) {
    write(place, shown.text);
    place.className = `said ${shown.tone}`;
  }
  for (const prompt of all(".prompt")) {
    const { question, key } = prompt.dataset, sending = isSending(question), handIn = one("[data-hand-in]", prompt);
    for (const answer of all("[data-tap]", prompt)) {
      answer.disabled = sending;
      if (handIn) answer.setAttribute("aria-pressed", chosen.get(key) === answer.dataset.key);
    }
    if (handIn) {
      handIn.disabled = sending || !one("[aria-pressed=true]", prompt);
      write(handIn, sending ? message("Sending…") : message("Hand it in"));
    }
  }
  tick();
}

const tenths = (number) => number.toLocaleString(document.documentElement.lang, { minimumFractionDigits: 1 });

// An answer that must wait counts down on its own button, from the start again after every change.
function countDown() {
  for (const answer of all("[data-wait]")) {
    const { wait, changes } = answer.dataset, now = performance.now() / 1000;
    if (answer.waiting?.changes !== changes) answer.waiting = { changes, until: now + Number(wait) };
    const left = answer.waiting.until - now;
    // A fight's own bar runs down for those who have no such button.
    if (answer.matches("progress")) {
      answer.value = Math.max(0, left / wait);
      continue;
    }
    answer.disabled = left > 0 || isSending(answer.closest(".prompt").dataset.question);
    write(one(".wait", answer), left > 0 ? message("in {seconds} s", { seconds: tenths(Math.ceil(left * 10) / 10) }) : "");
  }
}

function tick() {
  countDown();
  for (const list of all(".scrolls")) list.toggleAttribute("data-goes-on", list.scrollHeight - list.scrollTop - list.clientHeight > 3);
  const timer = one("[data-deadline]");
  if (!timer || clockAhead === null) return;
  const left = Math.max(0, Math.ceil(timer.dataset.deadline - Date.now() / 1000 - clockAhead));
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  write(timer, left ? message("{time} left", { time }) : message("Time is up"));
  timer.classList.toggle("soon", left <= 10);
}
setInterval(tick, 100);

function give(prompt, answer) {
  let tap = JSON.parse(answer.dataset.tap);
  if (answer.closest(".keypad")) tap = keyed(prompt, tap);
  if (!tap) return;
  const { question, key } = prompt.dataset, code = tableCode();
  const round = Number(one(".seat").dataset.round);
  const secret = "secret" in prompt.dataset, aside = prompt.closest("dialog");
  const mine = (filling = tap.blanks.length || tap.confirm ? { prompt } : null);
  fillIn(tap, secret, (move) => {
    if (isSending(question) || sentFrom.has(mine?.key)) return;
    // It has no question to go stale with, so it could land long after the referee had done it by hand.
    if (!question && connection.state === "offline") return say(message("You are offline, so that was not sent."), "harm");
    const sent = connection.send({ code, round, question, move });
    sentFrom.set(sent, { question, secret, aside });
    if (mine) mine.key = sent;
    chosen.delete(key);
    paint();
  });
}

function closeSheet() {
  if (sheet.open) settle();
  sheet.close();
  filling = null;
  // Nothing that was typed or answered stays in the page.
  one("#step").replaceChildren();
}
sheet.onclose = () => sheet.open || closeSheet();

// The end has been undone, or the group has moved on. A chapter that is still on its way is dropped too.
function closeReader() {
  reader.close();
  reading = read.turn = null;
  one("#reading").replaceChildren();
}

async function read(what, title) {
  const turn = (read.turn = {}), opening = !reader.open, turning = what !== reading;
  reading = what;
  if (opening) {
    write(one("#reader-title"), what.startsWith("reveal") ? message("The reveal") : title);
    one("#reading").replaceChildren();
    reader.showModal();
  }
  const html = await fetch(`${seatPath}/${what}`).then((reply) => reply.ok && reply.text()).catch(() => null);
  // It may already tell of a draw that is still in the air. It is read again when that lands.
  if (turn !== read.turn || (!isFixed(what) && !stage.hidden)) return;
  if (html) guarded(() => redraw(one("#reading"), html));
  else if ((opening || turning) && !one("#reading .fault")) one("#reading").prepend(make("p", { className: "fault" }, message("You are offline, so this cannot be shown.")));
  if (turning) one("#reading").scrollTop = 0;
  if (opening) one("#reading [open]")?.scrollIntoView();
}

document.addEventListener("click", (event) => {
  const pressed = event.target.closest("button"), prompt = pressed?.closest(".prompt");
  // Outside its own box, a sheet is its backdrop.
  const onBackdrop = event.target.matches(".sheet") && event.clientY < event.target.getBoundingClientRect().top;
  if (onBackdrop && !isSettling()) {
    event.target.close();
    settle();
  }
  if (!pressed || pressed.closest("#step")) return;
  const { dataset } = pressed;
  say("");
  // One sheet leads to the next, and closing that goes back to the game.
  if (dataset.open || dataset.read) pressed.closest(".sheet")?.close();
  if ("close" in dataset) pressed.closest("dialog").close();
  else if (dataset.open) document.getElementById(dataset.open).showModal();
  else if (dataset.switch) flip(dataset.switch);
  else if (dataset.leave) leave(dataset.leave);
  else if (dataset.read) read(dataset.read, pressed.textContent || pressed.getAttribute("aria-label"));
  else if ("language" in dataset) chooseLanguage(dataset.language);
  else if (dataset.press) press(prompt, dataset.press);
  else if ("handIn" in dataset) give(prompt, one("[aria-pressed=true]", prompt));
  else if (dataset.tap && "secret" in prompt.dataset) choose(prompt, pressed);
  else if (dataset.tap) give(prompt, pressed);
});

function choose(prompt, answer) {
  // The choice is made in the blanks, whose last step hands it in.
  if (JSON.parse(answer.dataset.tap).blanks.length) return give(prompt, answer);
  chosen.set(prompt.dataset.key, answer.dataset.key);
  paint();
}

const peek = (held) => document.body.classList.toggle("peeking", held);
const onPeek = (event) => event.target.closest?.("[data-peek]");
addEventListener("pointerdown", (event) => onPeek(event) && peek(true));
addEventListener("keydown", (event) => onPeek(event) && [" ", "Enter"].includes(event.key) && peek(true));
addEventListener("contextmenu", (event) => onPeek(event) && event.preventDefault());
for (const event of ["pointerup", "pointercancel", "keyup", "blur", "visibilitychange"]) addEventListener(event, () => peek(false));

if (!tooOld) {
  paintSwitches();
  connection.start();
}
