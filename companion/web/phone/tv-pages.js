// Turns the pages of a listing that is too long for one screen, round and round, at the pace of someone reading.
// The style sheet lays it out in columns, so the type keeps its size and the browser does the measuring.
const LETTERS_A_SECOND = 15, SHORTEST_PAGE_MS = 8000, LONGEST_PAGE_MS = 45000;
const paging = { text: "", page: 0, pages: 1, since: 0, lasts: 0 };

// After every drawing. The same text keeps its page and its time, whatever else happens at the table.
function showPage(step = 0) {
  const list = one(".pages > ul"), pager = one(".pager");
  const text = list ? list.textContent : "";
  if (text !== paging.text) Object.assign(paging, { text, page: 0, since: Date.now() });
  if (!list) return;
  list.style.left = 0;
  const edge = list.getBoundingClientRect(), stride = edge.width + parseFloat(getComputedStyle(list).columnGap);
  const pageOf = (piece) => Math.floor((piece.left + piece.width / 2 - edge.left) / stride);
  const cards = all("li", list).map((card) => ({ card, on: [...card.getClientRects()].map(pageOf) }));
  const pages = Math.max(...cards.map(({ on }) => Math.max(...on))) + 1, page = (Math.min(paging.page, pages - 1) + step + pages) % pages;
  const shown = cards.filter(({ on }) => on.includes(page));
  const letters = shown.reduce((sum, { card, on }) => sum + (card.innerText.length * on.filter((each) => each === page).length) / on.length, 0);
  const lasts = Math.min(LONGEST_PAGE_MS, Math.max(SHORTEST_PAGE_MS, (1000 * letters) / LETTERS_A_SECOND));
  Object.assign(paging, { page, pages, lasts, since: step ? Date.now() : paging.since });
  list.style.left = `${-page * stride}px`;
  const runsOn = shown.find(({ on }) => on[0] < page);
  write(one("span", pager), (runsOn && runsOn.card.dataset.continued) || "");
  write(one("b", pager), message("{page} of {pages}", { page: page + 1, pages }));
  pager.style.visibility = pages > 1 ? "" : "hidden";
}

setInterval(() => {
  const bar = one(".pager progress");
  if (!bar || paging.pages < 2) return;
  bar.value = (Date.now() - paging.since) / paging.lasts;
  if (bar.value >= 1) showPage(1);
}, 250);

// Left and right belong to the screen's own controls.
addEventListener("keydown", ({ key }) => {
  const step = { ArrowUp: -1, PageUp: -1, ArrowDown: 1, PageDown: 1 }[key];
  if (step) showPage(step);
});
