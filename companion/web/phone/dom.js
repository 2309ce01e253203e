// The TV loads this too, so it is written for browsers as old as Chromium 69.
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Strings among the children become text, never markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function write(element, text) {
  // Writing the same again would have a screen reader repeat it.
  if (element.textContent !== text) element.textContent = text;
}

// Takes on the server's HTML in place, so that focus, scrolling, open sheets and a finger on a button all survive.
function redraw(element, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  mendChildren(element, fresh.content);
}

function mendChildren(old, fresh) {
  const kind = (node) => `${node.nodeName} ${(node.dataset && node.dataset.key) || ""}`;
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((node) => {
    const place = spare.findIndex((other) => kind(other) === kind(node));
    return [place < 0 ? null : spare.splice(place, 1)[0], node];
  });
  spare.forEach((node) => node.remove());
  // From the end, and only text moves to make room: an element that is moved loses its focus, and a sheet closes.
  let next = null;
  for (const [kept, node] of pairs.reverse()) {
    const placed = kept || node;
    const inOrder = kept && kept.nodeType === Node.ELEMENT_NODE &&
      (!next || kept.compareDocumentPosition(next) & Node.DOCUMENT_POSITION_FOLLOWING);
    if (!inOrder) old.insertBefore(placed, next);
    if (kept) mend(kept, node);
    next = placed;
  }
}

// These are the page's own doing, and the server knows nothing of them.
const OWN_ATTRIBUTES = ["open", "data-settling"];

function mend(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) return write(old, fresh.textContent);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of old.getAttributeNames()) if (!OWN_ATTRIBUTES.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  if (!("kept" in fresh.dataset)) mendChildren(old, fresh);
}
