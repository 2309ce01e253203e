// Runs the app in Python, with the games' folder in the browser's storage.

import { connect } from "./calls.js";
import { startPython } from "./python.js";
import { Storage } from "./storage.js";

const GAMES = "/games";

// Flet's Python puts its own two functions in here.
const flet = {};
const call = connect(self, { start }, (frame) => flet.send(frame));
const stop = ({ name, message }) => call("stop", { name, message });

const tab = {
  tell_device: (message) => void call("tellDevice", message),
  keeps_storage: () => call("keepsStorage"),
  offer_file: (name, data) => call("offerFile", name, data.toJs()),
};

async function start(home, kept, greeting) {
  // Two copies on one host may be different versions, so each has games of its own.
  const folder = `companion ${new URL(home).pathname.replaceAll("/", " ")}`;
  const [storage, pyodide] = await Promise.all([Storage.open(folder, stop), startPython(home, kept)]);
  storage.mount(pyodide, GAMES);
  flet.documentUrl = home;
  pyodide.registerJsModule("flet_js", flet);
  const app = pyodide.pyimport("companion.host.pocket.start");
  await app.run(GAMES, { ...tab, greeting });
  await flet.start_connection((frame) => {
    const bytes = frame.toJs();
    postMessage(bytes, [bytes.buffer]);
  });
}
