// The plain page that covers the app while it starts, and whenever it cannot run.

const part = (id) => document.getElementById(id);

/** A fault whose message is written for the user. */
export class Trouble extends Error {
  constructor(title, advice) {
    super(advice);
    this.title = title;
  }
}

/** `done` is a fraction for the progress bar, or null for a bar that only shows that work is going on. */
export function show({ title = message("Companion"), status = "", advice = "", done, again = false }) {
  part("title").textContent = title;
  part("status").textContent = status;
  part("advice").textContent = advice;
  part("progress").hidden = done === undefined;
  if (typeof done === "number") part("progress").value = done;
  else part("progress").removeAttribute("value");
  part("again").hidden = !again;
  part("curtain").hidden = false;
}

export function fail(error) {
  if (error instanceof Trouble) return show({ title: error.title, status: error.message, again: true });
  console.error(error);
  // Python names a fault on its last line, and everything else on its first.
  const lines = String(error?.message ?? error).trim().split("\n");
  const advice = lines.at(error?.name === "PythonError" ? -1 : 0);
  show({ title: message("Companion has stopped"), status: message("Every move so far is saved."), advice, again: true });
}

export function lift() {
  part("curtain").hidden = true;
}

export const storageFull = () =>
  new Trouble(message("There is no room for Companion"), message("This browser's storage is full. Free some space and try again."));

export const cannotStore = () =>
  new Trouble(
    message("This browser cannot keep your games"),
    message("Open this link in an ordinary window, not a private one, and allow this site to store data. " +
      "If it is already in one, use a recent Chrome or Safari."),
  );
