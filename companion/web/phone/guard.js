// The guard against slips. A tap is ignored just after another, and on a button that has just appeared or moved.
// The style sheet does the ignoring, for whatever is marked here.
const SETTLE_MS = document.body.dataset.settleSeconds * 1000;
// A button that shifts by less than this is still the one that the finger was aiming at.
const NUDGE_PX = 12;
const tooOld = document.body.classList.contains("too-old");

function settle(element = document.body) {
  element.dataset.settling = "";
  clearTimeout(element.settled);
  element.settled = setTimeout(() => delete element.dataset.settling, SETTLE_MS);
}

const isSettling = () => "settling" in document.body.dataset;

// Only the buttons that `change` disturbs rest, so that a busy table does not swallow taps on the others.
function guarded(change) {
  const places = () => new Map(all("button").map((button) => [button, button.getBoundingClientRect()]));
  const before = places();
  change();
  for (const [button, { x, y }] of places()) {
    const was = before.get(button);
    if (!was || Math.hypot(x - was.x, y - was.y) > NUDGE_PX) settle(button);
  }
}

addEventListener("click", ({ target }) => target.closest("button:not([data-repeats]), a, summary") && settle(), true);
// The tap that led to this page may have been a double one.
settle();
