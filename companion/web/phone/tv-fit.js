// Makes type smaller until it fits, so that nothing on the TV is cut off. A .fit is a box whose size the page
// decides and whose contents are measured in ems. A .name is as wide as its place, and no word of it is split.
const SMALLEST_BOX = 0.22, SMALLEST_NAME = 0.55;

const isTooWide = (element) => element.scrollWidth > element.clientWidth;
const overflows = (element) => isTooWide(element) || element.scrollHeight > element.clientHeight + 1;

const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);

// All are searched together, since each look at a size after a change has the browser lay the page out again.
// Sizes are whole pixels, because a slow TV takes long to prepare its type in each new one.
function shrinkBoxes(boxes, isTooBig) {
  let searches = boxes.filter(isTooBig).map((box) => ({ box, fits: Math.ceil(sizeOf(box) * SMALLEST_BOX), fails: Math.ceil(sizeOf(box)) }));
  while (searches.length) {
    for (const search of searches) {
      search.tried = Math.floor((search.fits + search.fails) / 2);
      search.box.style.fontSize = `${search.tried}px`;
    }
    searches = searches.filter(({ fits, tried }) => tried > fits);
    for (const search of searches) search[isTooBig(search.box) ? "fails" : "fits"] = search.tried;
  }
}

function shrinkNames(names) {
  const share = (name) => Math.max(SMALLEST_NAME, (name.clientWidth - 3) / name.scrollWidth);
  const sized = names.filter(isTooWide).map((name) => [name, Math.floor(sizeOf(name) * share(name))]);
  for (const [name, size] of sized) name.style.fontSize = `${size}px`;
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
  shrinkBoxes(boxes, (box) => overflows(box) || all(".name", box).some(squeezes));
  shrinkNames(names);
  // A name's width is not quite in step with its size.
  shrinkNames(names.filter((name) => name.textContent.length < 40));
  const unbroken = names.filter(isTooWide);
  for (const name of unbroken) name.style.wordBreak = "break-all";
  if (unbroken.length) shrinkBoxes(boxes, overflows);
  within.classList.remove("measuring");
}
