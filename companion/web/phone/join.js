// Keeps the pages before a seat up to date. A failed try, as in a restart, is simply made again.
const LOOK_MS = 1000;
const waiting = one("[data-waits-while]"), pick = one("#pick");
const ask = (url) => fetch(url, { redirect: "manual" }).catch(() => null);

// The server gives the same status for as long as there is nothing new.
async function lookAtWait() {
  const reply = await ask(location.href);
  if (reply && reply.status !== Number(waiting.dataset.waitsWhile)) location.reload();
  else setTimeout(lookAtWait, LOOK_MS);
}

let picked = false;
async function lookAtSeats() {
  const reply = !document.hidden && (await ask(`${pick.action}?buttons`));
  const html = reply?.ok && (await reply.text().catch(() => null));
  if (html) guarded(() => redraw(one("#seats"), html));
  // This phone has been let in, the group has moved on, or the game has been deleted.
  if (!picked && (reply?.type === "opaqueredirect" || reply?.status === 404)) location.replace(pick.action);
  else setTimeout(lookAtSeats, LOOK_MS);
}

pick?.addEventListener("submit", () => (picked = true));
if (!tooOld && (waiting || pick)) setTimeout(waiting ? lookAtWait : lookAtSeats, LOOK_MS);
