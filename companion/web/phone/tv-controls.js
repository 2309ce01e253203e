// What is chosen at the TV itself: sound, motion, language and full screen. A remote control's arrows and OK work them too.
const CONTROLS_MS = 5000, LANGUAGES_MS = 30000;
const controls = one("#controls"), languageList = one("#languages");
const choices = { muted: false, still: matchMedia("(prefers-reduced-motion: reduce)").matches };
let hidingControls, hidingLanguages;
// Storage can be switched off or full. A choice then lasts as long as the page.
try {
  Object.assign(choices, JSON.parse(localStorage.getItem("companion-tv")));
} catch {}

function choose(name, value) {
  choices[name] = value;
  try {
    localStorage.setItem("companion-tv", JSON.stringify({ ...JSON.parse(localStorage.getItem("companion-tv")), [name]: value }));
  } catch {}
  paintControls();
}

function paintControls() {
  const asks = !choices.muted && !canSound();
  write(one("#sound"), asks ? message("Tap or press OK for sound") : choices.muted ? message("Sound is off") : message("Sound is on"));
  write(one("#motion"), choices.still ? message("Motion is off") : message("Motion is on"));
  one("#sound").hidden = !Speaker;
  one("#sound").classList.toggle("asks", asks && speaker !== null);
  one("#full").hidden = !document.documentElement.requestFullscreen;
  document.body.classList.toggle("still", choices.still);
  controls.hidden = false;
}

function play(name, delay) {
  if (!choices.muted) sound(name, delay);
}

function showControls() {
  document.body.classList.add("handled");
  clearTimeout(hidingControls);
  hidingControls = setTimeout(() => languageList.hidden && document.body.classList.remove("handled"), CONTROLS_MS);
}

// The list covers part of the game, so it does not stay open when it is forgotten.
function showLanguages(shown) {
  languageList.hidden = !shown;
  one(shown ? "#languages [aria-pressed=true]" : "#language").focus();
  clearTimeout(hidingLanguages);
  if (shown) hidingLanguages = setTimeout(() => showLanguages(false), LANGUAGES_MS);
  showControls();
}

async function chooseLanguage(tag) {
  showLanguages(false);
  if (!(await keepLanguage(tag))) return;
  if ("refused" in document.body.dataset) return location.reload();
  await changeLanguage();
  connection.reconnect();
}

async function changeLanguage() {
  await takeOnLanguage(["#controls", "#languages"]);
  paintControls();
  showPage();
}

// The tap that wakes the speaker must not mute it as well, so what the button said is noted before it wakes.
let wasAsking = false;
for (const event of ["mousedown", "keydown"]) addEventListener(event, () => (wasAsking = !choices.muted && !canSound()), true);
addEventListener("mousemove", showControls);
for (const event of ["click", "keydown"]) {
  addEventListener(event, () => {
    showControls();
    wakeSpeaker(paintControls);
  });
}
addEventListener("keydown", ({ key }) => {
  const buttons = all("button:not([hidden])", languageList.hidden ? controls : languageList);
  const step = { ArrowLeft: -1, ArrowRight: 1, ...(languageList.hidden ? {} : { ArrowUp: -1, ArrowDown: 1 }) }[key];
  if (key === "Escape" && !languageList.hidden) showLanguages(false);
  if (key === "m") choose("muted", !choices.muted);
  if (step) buttons[(Math.max(0, buttons.indexOf(document.activeElement)) + step + buttons.length) % buttons.length].focus();
});
one("#sound").onclick = () => wasAsking || choose("muted", !choices.muted);
one("#motion").onclick = () => choose("still", !choices.still);
one("#language").onclick = () => showLanguages(languageList.hidden);
languageList.onclick = ({ target }) => target.closest("button") && chooseLanguage(target.closest("button").dataset.language);
one("#full").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
paintControls();
