// What is wrong with the TV's page as it stands: text that is off the screen, out of its box, on other text, or tiny.
(smallest) => {
  const faults = [], say = (what, { text }) => faults.push(`${what}: ${text.slice(0, 60)}`);
  const top = document.querySelector("#show:not([hidden])") ?? document.querySelector("#scene");
  // Things are judged where they come to rest.
  top.classList.add("measuring");
  const texts = [], walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, element = node.parentElement, range = document.createRange();
    range.selectNodeContents(node);
    // What lies wholly to one side of a paged listing is on another page.
    const page = element.closest(".pages")?.getBoundingClientRect();
    const lines = [...range.getClientRects()].filter((line) => line.width && !(page && (line.right < page.left || line.left > page.right)));
    if (node.data.trim() && lines.length && !element.closest("svg, .token, .device")) texts.push({ text: node.data.trim(), element, lines });
  }
  // A line's box is taller than its letters.
  const ink = ({ left, right, top, bottom, height }) => ({ left: left + 1, right: right - 1, top: top + height / 4, bottom: bottom - height / 4 });
  const holds = (box, line) => line.left >= box.left && line.right <= box.right && line.top >= box.top && line.bottom <= box.bottom;
  const meets = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  texts.forEach((each, place) => {
    const lines = each.lines.map(ink);
    const around = [".name", ".card", ".fit", ".pages"].map((kind) => each.element.closest(kind)).filter(Boolean);
    if (![screen, ...around.map((box) => box.getBoundingClientRect())].every((box) => lines.every((line) => holds(box, line)))) say("Cut off", each);
    if (texts.slice(0, place).some((other) => other.lines.map(ink).some((one) => lines.some((line) => meets(one, line))))) say("Overlaps", each);
    if (each.element.style.wordBreak) say("Split", each);
    if (parseFloat(getComputedStyle(each.element).fontSize) < smallest) say("Too small", each);
  });
  top.classList.remove("measuring");
  return faults;
}
