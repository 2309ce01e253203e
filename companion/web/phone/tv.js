// The server draws the TV's scenes and moments. This plays them in order, one at a time.
// Like all that the TV loads, it is written for browsers as old as Chromium 69.

// A landed toss stays as long as on a phone if more follows, so that no phone gets ahead of the TV.
const LINGER_MS = 700, LAST_LINGER_MS = 1300, HURRIED = 0.6, MOST_SHOWS_BEHIND = 2;
// The recordings have the device land this long after they start.
const LANDS_AFTER = 1.5;
const EXTRAS_AFTER_MS = 300;
const scene = one("#scene"), stage = one("#show"), arrivals = [];
let asItCame = scene.innerHTML.trim(), hasExtras = false, drawing = false, clockAhead = 0, refusal = "", skipStep = () => {};

const connection = new Connection(location.pathname.replace(/\/$/, ""), document.body.dataset.token || null, {
  onMessage(frame) {
    if (frame.now) clockAhead = frame.now - Date.now() / 1000;
    if (isInAnotherLanguage(frame)) changeLanguage();
    if (frame.html) arrive(frame);
  },
  onState() {
    if (connection.state === "connected") refusal = "";
    if (!hasExtras) setTimeout(loadExtras, EXTRAS_AFTER_MS);
    hasExtras = true;
    paintLine();
  },
  onRefused(status, reason) {
    refusal = reason;
    paintLine();
  },
});

function paintLine() {
  document.body.dataset.line = connection.state;
  one("#trouble").hidden = connection.state !== "offline";
  write(one("#trouble"), refusal || message("This screen has lost the host, and is trying again."));
}

async function arrive(latest) {
  arrivals.push(latest);
  if (drawing) return;
  drawing = true;
  try {
    while (arrivals.length) {
      const frame = arrivals.shift();
      if (frame.show) await playShow(frame.show);
      // A scene that is already out of date is not worth a slow TV's time.
      if (!arrivals.length || arrivals[0].show) draw(frame.html);
    }
  } finally {
    drawing = false;
    clearStage();
  }
}

const pause = (ms) => new Promise((done) => setTimeout((skipStep = done), ms));

async function playShow(steps) {
  for (const step of steps) {
    const behind = arrivals.filter((later) => later.show).length;
    if (document.hidden || hasMovedOn(arrivals) || behind > MOST_SHOWS_BEHIND) return;
    const seconds = step.seconds * (behind ? HURRIED : 1);
    stage.classList.remove("landed");
    stage.hidden = false;
    stage.style.setProperty("--seconds", `${seconds}s`);
    stage.innerHTML = step.html;
    if (step.waiting && one(".waiting", scene)) {
      redraw(one(".waiting", scene), step.waiting);
      fit(one("footer", scene));
    }
    const places = all("[data-device]", stage);
    const place = (drawn) => places.forEach((each) => {
      each.textContent = "";
      each.append(drawn(each.dataset.device, each.dataset.value));
    });
    place((device, value) => (choices.still ? resting(device) : flying(device, value, seconds)));
    number(".house.lit", stage);
    number(".voters .chip", stage);
    fit(stage);
    play(step.sound, places.length ? Math.max(0, seconds - LANDS_AFTER) : 0);
    await pause(seconds * 1000);
    if (!places.length) continue;
    place(resting);
    stage.classList.add("landed");
    await pause(behind || step !== steps[steps.length - 1] ? LINGER_MS : LAST_LINGER_MS);
  }
}

function clearStage() {
  stage.hidden = true;
  stage.textContent = "";
}

// Tells each how far along its row it is, from 0 to 1, so that they can move one after another.
function number(selector, within) {
  all(selector, within).forEach((element, place, row) => element.style.setProperty("--along", place / row.length));
}

function draw(html) {
  // A new socket begins with the scene that the page came with, and fitting it again would hold a slow TV up.
  const isAsItCame = asItCame && make("template", { innerHTML: html }).innerHTML.trim() === asItCame;
  asItCame = "";
  if (isAsItCame) return;
  const guests = all(".guest", scene).length, hadLobby = one(".lobby", scene), hadPodium = one(".podium", scene);
  redraw(scene, html);
  if (hadLobby && all(".guest", scene).length > guests) play("arrival");
  if (!hadPodium && one(".podium", scene)) play("win", choices.still ? 0 : 2);
  dress();
}

function dress() {
  // So that a reload, or a new socket, comes back to the game that the group has gone on to.
  const { path } = one(".tv", scene).dataset;
  if (path && path !== connection.path) history.replaceState(null, "", (connection.path = path));
  for (const bar of all("[data-seconds]", scene)) bar.style.animationDuration = `${bar.dataset.seconds}s`;
  number(".beats p", scene);
  tick();
  fit(scene);
  showPage();
}

function tick() {
  const timer = one("[data-deadline]", scene);
  if (!timer) return;
  const left = Math.max(0, Math.ceil(timer.dataset.deadline - clockAhead - Date.now() / 1000));
  write(timer, `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`);
  timer.classList.toggle("harm", left <= 10);
}

function refit() {
  [scene, stage].forEach(fit);
  showPage();
}

one("#too-old").remove();
if (!("refused" in document.body.dataset)) connection.start();
dress();
setInterval(tick, 250);
addEventListener("resize", refit);
addEventListener("keydown", ({ key }) => key === "Escape" && skipStep());
keepAwake(true);

// The app's type and sounds weigh far more than the page, so it starts without them.
function loadExtras() {
  const faces = ['400 1em "TV Sans"', '700 1em "TV Sans"', '700 1em "TV Serif"'];
  Promise.all(faces.map((face) => document.fonts.load(face))).then(() => {
    document.body.classList.add("typeset");
    document.fonts.onloadingdone = refit;
    refit();
  }, () => {});
  wakeSpeaker(paintControls);
}
