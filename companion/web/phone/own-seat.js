// The Seat sheet: keeping the screen awake, and leaving a seat that was picked by mistake.
const SLEEPS = "companion-lets-screen-sleep";
let staysAwake = true, leaving = false;
// Storage can be switched off or full. The choice then lasts as long as the page.
try {
  staysAwake = !localStorage.getItem(SLEEPS);
} catch {}

function switchAwake() {
  staysAwake = !staysAwake;
  try {
    localStorage.setItem(SLEEPS, staysAwake ? "" : "yes");
  } catch {}
  paintAwake();
}

function paintAwake() {
  one("[data-awake]").setAttribute("aria-checked", staysAwake);
  write(one("[data-awake] span"), staysAwake ? message("On") : message("Off"));
  keepAwake(staysAwake && !one(".seat[data-over]"));
}

function askToLeave() {
  one("#own-seat").close();
  filling = null;
  const note = make("p", { className: "quiet" }, message("This phone can then pick another. Once play has begun, the referee has to let it in."));
  showSheet(message("Leave this seat?"), [note, button(message("Leave"), leave, "main")]);
}

async function leave() {
  leaving = true;
  const reply = await fetch(`${seatPath}/leave`, { method: "POST" }).catch(() => null);
  if (reply?.ok || reply?.status === 401) return location.replace(`/join/${tableCode()}`);
  leaving = false;
  say(message("That did not reach the table, so you still have this seat. Try again."), "harm");
}
