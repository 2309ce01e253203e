// Plays draws and moments over the page. The scene that they led to is drawn only afterwards.
const LINGER_MS = 700;
const stage = one("#show");
let skipShow = () => {};
// A tap skips a draw but not a moment, which the whole room is to learn of together.
stage.onclick = () => isSettling() || one(".moment") || skipShow("draws");
addEventListener("keydown", ({ key }) => key === "Escape" && skipShow("all"));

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
    present(tosses, ({ device, value }) => resting(device, value), tosses.map(({ value }) => ({ life: message("Life"), death: message("Death") })[value] ?? value).join(" · "));
    await pause(LINGER_MS);
  }
  skipShow = () => {};
  if (!stage.hidden) settle();
  stage.hidden = true;
  stage.replaceChildren();
}
