// The coin, the spinner and the die, at rest and in the air.
// The TV loads this too, so it is written for browsers as old as Chromium 69.
const picture = (name, className = "") => make("img", { src: `${one("#show").dataset.art}/${name}.svg`, alt: "", className });
const anyOf = (count) => Math.floor(Math.random() * count);

// Not at once: a slow phone would read a dozen pictures before it drew its buttons.
setTimeout(() => {
  const dice = ["die", ...[1, 2, 3, 4, 5, 6].map((pips) => `die-${pips}`)];
  // Held on to, so that they are still in memory when a draw comes.
  one("#show").art = ["coin", "coin-life", "coin-death", "spinner-wheel", "spinner-pointer", ...dice].map((name) => picture(name));
}, 1500);

// A device at rest on `value`, or on a neutral face without one.
function resting(device, value) {
  const face = make("div", { className: `device ${device}` });
  if (device === "spinner") {
    face.style.setProperty("--turn", `${value ? 1080 + (1 - value) * 36 : 18}deg`);
    face.append(picture("spinner-wheel", "wheel"), picture("spinner-pointer"), value ? make("b", {}, `${value}`) : "");
  } else {
    face.append(picture(value ? `${device}-${value}` : device));
  }
  return face;
}

function flying(device, value, seconds) {
  const face = resting(device, value);
  face.classList.add("flying");
  if (device === "spinner") {
    one("b", face).remove();
  } else if (device === "coin") {
    // Either side may start on top, or the start would tell the end.
    const halfTurns = Math.round(seconds * 5) + anyOf(2), other = value === "life" ? "death" : "life";
    const sides = halfTurns % 2 ? [other, value] : [value, other];
    face.firstChild.replaceWith(...sides.map((side) => picture(`coin-${side}`)));
    face.style.setProperty("--turn", `${halfTurns * 180}deg`);
  } else {
    const tumble = (ms) => {
      face.firstChild.replaceWith(picture(`die-${1 + anyOf(6)}`));
      setTimeout(() => face.isConnected && tumble(ms * 1.2), ms);
    };
    tumble(60);
  }
  return face;
}
