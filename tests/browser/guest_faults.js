// What is wrong with a guest's page as it stands: controls out of reach, and text that is cut off.
() => {
  const faults = [], say = (what, element) => faults.push(`${what}: ${element.textContent.trim().slice(0, 60)}`);
  const show = document.querySelector("#show:not([hidden])");
  const top = document.querySelector("#sheet[open]") ?? document.querySelector("dialog[open]") ?? show ?? document.body;
  const shown = (element) => element.getClientRects().length && !element.closest(".spoken, svg, details:not([open]) > :not(summary)");
  const elements = [...top.querySelectorAll("*")].filter(shown);
  if (document.documentElement.scrollWidth > innerWidth) faults.push("The page is wider than the screen.");

  for (const element of elements) {
    const { overflowX, overflowY } = getComputedStyle(element), hides = (how) => ["hidden", "clip"].includes(how);
    if (![...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())) continue;
    const range = document.createRange();
    range.selectNodeContents(element);
    const text = range.getBoundingClientRect(), box = element.closest("button, .tile, dialog, body").getBoundingClientRect();
    const spills = text.width && !element.closest("table") && (text.left < box.left - 1 || text.right > box.right + 1);
    const wide = hides(overflowX) && element.scrollWidth > element.clientWidth;
    if (spills || wide || (hides(overflowY) && element.scrollHeight > element.clientHeight + 2)) say("Clipped", element);
  }

  for (const label of top.querySelectorAll("svg text")) {
    const { left, right, width } = label.getBoundingClientRect(), box = label.closest("svg").getBoundingClientRect();
    if (width && (left < box.left - 1 || right > box.right + 1)) say("Outside its picture", label);
  }

  // A control may be scrolled to, as by a finger, but must then be on top. The guard against slips is lifted meanwhile.
  const scrolled = [document.documentElement, top, ...elements].map((element) => [element, element.scrollTop]);
  const settling = [...document.querySelectorAll("[data-settling]")];
  settling.forEach((element) => delete element.dataset.settling);
  for (const control of elements.filter((element) => element.matches("button, a, input, summary"))) {
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2))) say("Out of reach", control);
  }
  settling.forEach((element) => (element.dataset.settling = ""));
  for (const [element, place] of scrolled) element.scrollTop = place;
  return faults;
}
