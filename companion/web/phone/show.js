// Plays draws and moments over the page. The scene that they led to is drawn only afterwards.
const LINGER_MS = 700;
const SIDES = { life: message("Life"), death: message("Death") };
const stage = one("#show");
const picture = (name, className = "") => make("img", { src: `${stage.dataset.art}/${name}.svg`, alt: "", className });
const anyOf = (count) => Math.floor(Math.random() * count);
let skipShow = () => {};
// A tap skips a draw but not a moment, which the whole room is to learn of together.
stage.onclick = () => isSettling() || one(".moment") || skipShow("draws");
addEventListener("keydown", ({ key }) => key === "Escape" && skipShow("all"));

// Not at once: a slow phone would read a dozen pictures before it drew its buttons.
setTimeout(() => {
  const dice = ["die", ...[1, 2, 3, 4, 5, 6].map((pips) => `die-${pips}`)];
  // Held on to, so that they are still in memory when a draw comes.
  stage.art = ["coin", "coin-life", "coin-death", "spinner-wheel", "spinner-pointer", ...dice].map((name) => picture(name));
}, 1500);

// A device at rest on `value`, or on a neutral face without one.
function resting(device, value) {
  const face = make("div", { className: `device ${device}` });
  if (device === "spinner") {
    face.style.setProperty("--turn", `${value ? 1080 + (1 - value) * 36 : 18}deg`);
    face.append(picture("spinner-wheel", "wheel"), picture("spinner-pointer"), value ? make("b", {}, `${value}`) : "");
  } else {
    face.append(picture(value ? `${device}-${value}` : device));
  }
  return face;
}

function flying(device, value, seconds) {
  const face = resting(device, value);
  face.classList.add("flying");
  if (device === "spinner") {
    one("b", face).remove();
  } else if (device === "coin") {
    // Either side may start on top, or the start would tell the end.
    const halfTurns = Math.round(seconds * 5) + anyOf(2), other = value === "life" ? "death" : "life";
    const sides = halfTurns % 2 ? [other, value] : [value, other];
    face.replaceChildren(...sides.map((side) => picture(`coin-${side}`)));
    face.style.setProperty("--turn", `${halfTurns * 180}deg`);
  } else {
    const tumble = (ms) => {
      face.replaceChildren(picture(`die-${1 + anyOf(6)}`));
      setTimeout(() => face.isConnected && tumble(ms * 1.2), ms);
    };
    tumble(60);
  }
  return face;
}

function present(wave, draw, heading) {
  const className = `tosses ${wave.length > 6 ? "many" : wave.length > 1 ? "several" : ""}`;
  const figures = wave.map((toss) => make("figure", {}, draw(toss), toss.by && make("figcaption", {}, toss.by)));
  stage.replaceChildren(make("div", { className }, ...figures), make("h2", {}, heading));
  // A spinner or a die shows its own number.
  stage.classList.toggle("wordless", wave[0].device !== "coin");
}

// `hurried` says whether more is waiting than anyone would sit through.
async function playShow(steps, hurried) {
  let skipped = "";
  const pause = (ms) => new Promise((done) => {
    setTimeout(done, ms);
    skipShow = (what) => done((skipped = what));
  });
  for (const { html, tosses, seconds, chant } of steps) {
    if (skipped === "all" || document.hidden || hurried()) break;
    if (tosses && skipped) continue;
    stage.hidden = false;
    stage.style.setProperty("--seconds", `${seconds}s`);
    if (html) {
      stage.className = "";
      stage.innerHTML = html;
    } else {
      present(tosses, ({ device, value }) => (isStill() ? resting(device) : flying(device, value, seconds)), chant);
    }
    await pause(seconds * 1000);
    if (html || skipped) continue;
    present(tosses, ({ device, value }) => resting(device, value), tosses.map(({ value }) => SIDES[value] ?? value).join(" · "));
    await pause(LINGER_MS);
  }
  skipShow = () => {};
  if (!stage.hidden) settle();
  stage.hidden = true;
  stage.replaceChildren();
}
