// Fills in an answer's blanks, one at a time, in a sheet that the table's changes do not touch.
const MOST_BUTTONS = 30;
const sheet = one("#sheet");

function button(label, onclick, className = "", { note, token } = {}) {
  const disc = token && make("i", { className: `token c${token[1]}` }, token[0]);
  disc?.setAttribute("aria-hidden", true);
  const who = make("span", { className: "who" }, disc, make("bdi", {}, label));
  return make("button", { type: "button", className, onclick }, who, note && " ", note && make("small", {}, note));
}

function grid(buttons) {
  const longest = Math.max(...buttons.map((each) => each.textContent.length + (one(".token", each) ? 2 : 0)));
  const most = longest <= 3 ? 6 : longest <= 9 ? 3 : longest <= 24 || buttons.length > 5 ? 2 : 1;
  const across = Math.ceil(buttons.length / Math.ceil(buttons.length / most));
  return make("div", { className: `answers across-${across}` }, ...buttons);
}

const numbersOf = ({ low, high }) =>
  Array.from({ length: high - low + 1 }, (_, place) => ({ value: low + place, label: `${low + place}`.replace("-", "−") }));
const fitsButtons = ({ low, high }) => high - low < MOST_BUTTONS;

function howManyToTap(blank) {
  if (blank.fewest === blank.most) return message("Tap {most}", blank);
  return blank.fewest ? message("Tap {fewest} to {most}", blank) : message("Tap at most {most}", blank);
}

// The server reads what is typed, as it does for the referee's screen. This gives a `value` or a `refusal`.
async function readTyped(text, { kind, low, high, fewest, most, cents }) {
  // Plain words need no reading, so they can be handed in offline.
  if (kind === "text" && text.trim()) return { value: text.trim() };
  const body = JSON.stringify({ text, kind, low, high, fewest, most, cents });
  const stop = new AbortController();
  setTimeout(() => stop.abort(), PATIENCE_MS);
  return fetch(`${seatPath}/read`, { method: "POST", body, signal: stop.signal })
    .then((reply) => reply.json())
    .catch(() => ({ refusal: message("That did not reach the table. Try again when you are connected.") }));
}

// Each kind gives its controls. `step` has `give` for the value, the label of the `last` button, and `secret`.
const KINDS = {
  choice(blank, step) {
    if (!step.secret) return [grid(blank.choices.map((choice) => button(choice.label, () => step.give(choice.value), "", choice)))];
    return picked(blank.choices, 1, 1, step, ([value]) => value);
  },
  several: (blank, step) => picked(blank.choices, blank.fewest, blank.most, step, (values) => values),
  number: (blank, step) => (fitsButtons(blank) ? KINDS.choice({ choices: numbersOf(blank) }, step) : KINDS.money(blank, step)),
  numbers(blank, step) {
    if (!fitsButtons(blank)) return typed(blank, step);
    const values = [], tally = make("output", {}), done = button(step.last, () => step.give(values), "main");
    const change = (how) => () => {
      how();
      tally.value = values.join(", ") || howManyToTap(blank);
      done.disabled = values.length < blank.fewest;
    };
    change(() => {})();
    const keys = numbersOf(blank).map(({ value, label }) => button(label, change(() => values.length < blank.most && values.push(value))));
    return [make("div", { className: "entry" }, tally, button(message("Rub out"), change(() => values.pop()))), grid(keys), done];
  },
  money: (blank, step) => typed(blank, step, blank.cents ? "decimal" : "numeric", blank.low < 0),
  text: (blank, step) => typed(blank, step),
  lines,
  texts: (blank, step) => [make("p", { className: "quiet" }, message("Put a comma between them.")), ...typed(blank, step)],
};

function picked(choices, fewest, most, step, shape) {
  let chosen = [];
  const done = button(step.last, () => step.give(shape(chosen.map((choice) => choice.value))), "main");
  const buttons = choices.map((choice) => button(choice.label, () => {
    if (most === 1 && !(fewest === 0 && chosen[0] === choice)) chosen = [choice];
    else if (chosen.includes(choice)) chosen = chosen.filter((other) => other !== choice);
    else if (chosen.length < most) chosen.push(choice);
    mark();
  }, "", choice));
  function mark() {
    buttons.forEach((each, place) => each.setAttribute("aria-pressed", chosen.includes(choices[place])));
    done.disabled = chosen.length < fewest;
  }
  mark();
  return [grid(buttons), done];
}

function typed(blank, step, inputMode = "text", signed = false) {
  const field = make("input", { inputMode, maxLength: 1000, autocomplete: "off", enterKeyHint: "done" });
  field.setAttribute("aria-labelledby", "sheet-question");
  // A phone's number pad has no minus.
  const sign = signed && button("+/−", () => {
    field.value = /^[-−]/.test(field.value) ? field.value.slice(1) : `-${field.value}`;
    field.focus();
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    const text = field.value, { value, refusal } = await readTyped(text, blank);
    // Meanwhile the sheet may have been closed, or the typing gone on.
    if (!field.isConnected || field.value !== text) return;
    if (refusal) say(refusal, "harm");
    else step.give(value);
  };
  const entry = make("div", { className: "entry" }, field, sign);
  return [make("form", { className: "stack", onsubmit }, entry, make("button", { className: "main" }, step.last))];
}

// What is written stays on this phone, so that it outlives a closed sheet or a reload, and can be changed once handed in.
let draft = [];
function lines(blank, step) {
  const name = seatPath + tableCode() + blank.draft, field = make("textarea", { rows: 6, dir: "auto" }), room = make("small", {});
  const done = button(step.last, () => step.give(field.value.trim()), "main");
  // Storage can be switched off or full. The draft then lasts as long as the page.
  try {
    draft = draft[0] ? draft : JSON.parse(sessionStorage.draft);
  } catch {}
  if (draft[0] === name) field.value = draft[1];
  field.setAttribute("aria-labelledby", "sheet-question");
  field.oninput = () => {
    // The field's own limit would count an emoji as two, and cut off what is pasted.
    const count = [...field.value.trim()].length, over = count - blank.most;
    write(room, over > 0 ? message("Too long. Characters to cut: {over}", { over }) : message("{count} of {most} characters", { count, most: blank.most }));
    done.disabled = !count || over > 0;
    draft = [name, field.value];
    try {
      sessionStorage.draft = JSON.stringify(draft);
    } catch {}
  };
  field.oninput();
  return [field, room, done];
}

function showSheet(heading, controls, back) {
  one("#step").replaceChildren(make("h2", { id: "sheet-question", tabIndex: -1 }, heading), ...controls.filter(Boolean));
  Object.assign(one("#back"), { hidden: !back, onclick: back });
  if (!sheet.open) sheet.showModal();
  (one("#step :is(input, textarea)") ?? one("#step h2")).focus();
  settle();
}

// As `Answer.filled` does. Null leaves the move's own value.
function filled({ move, blanks }, values) {
  const whole = structuredClone(move);
  blanks.forEach(({ path }, place) => {
    if (values[place] === null) return;
    const holder = path.slice(0, -1).reduce((outer, part) => outer[part], whole);
    Object.defineProperty(holder, path.at(-1), { value: values[place], enumerable: true, configurable: true });
  });
  return whole;
}

// The sheet stays on its last step when `send` is called, so that what was typed outlives a refusal.
function fillIn(tap, secret, send) {
  const values = [];
  function ask(place) {
    const blank = tap.blanks[place], last = place === tap.blanks.length - 1;
    if (!blank) return send(filled(tap, values));
    const give = (value) => {
      values[place] = value;
      say("");
      ask(place + 1);
    };
    const step = { give, secret: secret && last, last: !last ? message("Next") : secret ? message("Hand it in") : message("Done") };
    const skip = blank.skip && button(blank.skip, () => give(null));
    showSheet(blank.question, [...KINDS[blank.kind](blank, step), skip], place ? () => ask(place - 1) : null);
  }
  if (tap.confirm) showSheet(tap.confirm, [button(tap.label, () => ask(0), "main")]);
  else ask(0);
}
