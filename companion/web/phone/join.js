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

// At a night's door, a regular's button fills in their name and colour. Typing narrows the buttons down.
const MOST_REGULARS = 6;
const nameField = one("#guest #name"), regulars = all("[data-name]");

function narrowRegulars() {
  const typed = nameField.value.trim().toLocaleLowerCase();
  const isPicked = ({ dataset }) => dataset.name.toLocaleLowerCase() === typed;
  // The buttons stay where they are when one of them is tapped.
  if (!regulars.some((each) => isPicked(each) && !each.hidden)) {
    const matching = regulars.filter(({ dataset }) => dataset.name.toLocaleLowerCase().includes(typed));
    for (const each of regulars) each.hidden = !matching.slice(0, MOST_REGULARS).includes(each);
  }
  for (const each of regulars) each.setAttribute("aria-pressed", isPicked(each));
  showToken();
}

// The guest's own token takes the emblem's place, as the room is going to see it.
function showToken() {
  const colour = one("[name=colour]:checked"), [letter = ""] = nameField.value.match(/[\p{L}\p{N}]/u) ?? [];
  Object.assign(one(".welcome .token"), { hidden: !colour, className: `token ${colour?.className}`, textContent: letter.toUpperCase() });
  one(".emblem").hidden = !!colour;
}

for (const each of regulars) {
  each.onclick = () => {
    nameField.value = each.dataset.name;
    for (const swatch of all("[name=colour]")) swatch.checked = swatch.value === each.dataset.colour;
    narrowRegulars();
  };
}
if (nameField) {
  nameField.form.oninput = narrowRegulars;
  for (const each of regulars.slice(MOST_REGULARS)) each.hidden = true;
  narrowRegulars();
}
