// What is chosen on this phone: its switches, and leaving a seat that was picked by mistake.
// Each switch is on unless its name is in storage.
const STORED_AS = { sound: "companion-muted", vibration: "companion-never-vibrates", awake: "companion-lets-screen-sleep" };
const isOn = { sound: true, vibration: true, awake: true };
let leaving = false, awake;
// Storage can be switched off or full. The choice then lasts as long as the page.
try {
  for (const name in isOn) isOn[name] = !localStorage.getItem(STORED_AS[name]);
} catch {}

function flip(name) {
  isOn[name] = !isOn[name];
  try {
    localStorage.setItem(STORED_AS[name], isOn[name] ? "" : "yes");
  } catch {}
  paintSwitches();
}

function paintSwitches() {
  for (const each of all("[data-switch]")) {
    const name = each.dataset.switch;
    each.setAttribute("aria-checked", isOn[name]);
    each.hidden = name === "vibration" && !navigator.vibrate;
    write(one("span", each), isOn[name] ? message("On") : message("Off"));
  }
  window.keepAwake?.(isOn.awake && !one(".seat[data-over]"));
}

// Its videos are not needed in order to play. A browser remembers a failed import by its address, so each try has another.
function loadAwake() {
  awake ??= import(`/phone/awake.js?${Date.now()}`).then(paintSwitches, () => (awake = null));
}

async function chooseLanguage(tag) {
  const isKept = await keepLanguage(tag);
  closeReader();
  settle();
  if (isKept) connection.reconnect();
  else say(message("That did not reach the table. Try again when you are connected."), "harm");
}

async function changeLanguage() {
  await takeOnLanguage(["#sheet .links", "#reader [data-close]"]);
  paintSwitches();
  paint();
}

async function leave(to) {
  leaving = true;
  const reply = await fetch(`${seatPath}/leave`, { method: "POST" }).catch(() => null);
  if (reply?.ok || reply?.status === 401) return location.replace(to);
  leaving = false;
  say(message("That did not reach the table, so you have not left. Try again."), "harm");
}
