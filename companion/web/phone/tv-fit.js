// Makes type smaller until it fits, so that nothing on the TV is cut off. A .fit is a box whose size the page
// decides and whose contents are measured in ems. A .name is as wide as its place, and no word of it is split.
const SMALLEST_BOX = 0.22, SMALLEST_NAME = 0.55, HALVINGS = 6;

const isTooWide = (element) => element.scrollWidth > element.clientWidth;
const overflows = (element) => isTooWide(element) || element.scrollHeight > element.clientHeight + 1;

// All are searched together, since each look at a size after a change has the browser lay the page out again.
function shrink(elements, isTooBig, smallest) {
  const searches = elements.filter(isTooBig).map((element) => (
    { element, full: parseFloat(getComputedStyle(element).fontSize), fits: smallest, fails: 1 }
  ));
  const resize = (search, share) => (search.element.style.fontSize = `${search.full * (search.tried = share)}px`);
  for (let round = 0; round < HALVINGS; round++) {
    for (const search of searches) resize(search, (search.fits + search.fails) / 2);
    for (const search of searches) search[isTooBig(search.element) ? "fails" : "fits"] = search.tried;
  }
  for (const search of searches) resize(search, search.fits);
}

function fit(within) {
  const boxes = all(".fit", within), names = all(".name", within);
  // What is sliding in would be measured where it is, and not where it is going.
  within.classList.add("measuring");
  for (const element of [...boxes, ...names]) element.style.fontSize = element.style.wordBreak = "";
  // No size would suit a word that is longer than any real one, so that alone is split.
  for (const box of boxes) box.style.overflowWrap = /\S{30}/.test(box.textContent) ? "break-word" : "";
  // A box gives way first to a name that would be left much smaller than its neighbours.
  const squeezes = (name) => name.scrollWidth * 0.8 > name.clientWidth && name.textContent.length < 40;
  shrink(boxes, (box) => overflows(box) || all(".name", box).some(squeezes), SMALLEST_BOX);
  shrink(names, isTooWide, SMALLEST_NAME);
  const unbroken = names.filter(isTooWide);
  for (const name of unbroken) name.style.wordBreak = "break-all";
  if (unbroken.length) shrink(boxes, overflows, SMALLEST_BOX);
  within.classList.remove("measuring");
}
