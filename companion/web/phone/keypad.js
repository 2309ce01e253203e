// A keypad in the page itself. What is typed belongs to its question, and goes when that does.
const MOST_DIGITS = 5;

function press(prompt, key) {
  const shown = one("output", prompt), digits = shown.value.replace("−", ""), sign = shown.value === digits ? "" : "−";
  if (key === "sign") shown.value = (sign ? "" : "−") + digits;
  else if (key === "back") shown.value = shown.value.slice(0, -1);
  else if (digits.length < MOST_DIGITS) shown.value = sign + Number(digits + key);
}

// The answer with what is typed in its blank, or nothing while there is no digit.
function keyed(prompt, tap) {
  const value = parseInt(one("output", prompt).value.replace("−", "-"));
  return isNaN(value) ? say(message("Type a number first.")) : { move: filled(tap, [value]), blanks: [] };
}
