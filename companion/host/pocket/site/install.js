// The page's side of the service worker: the first download, and taking up a later one.

import { Trouble, cannotStore, show, storageFull } from "./curtain.js";

const workers = navigator.serviceWorker;
const megabytes = (bytes) =>
  (bytes / 1e6).toLocaleString(document.documentElement.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const downloading = ({ got, of }) => message("Downloading: {got} of {total} MB", { got: megabytes(got), total: megabytes(of) });
const forever = () => new Promise(() => {});

/** Resolves once a service worker that has the whole of this page's version serves the page, with where it keeps it. */
export async function install(renderer) {
  const address = `service-worker.js?renderer=${renderer}`;
  let registration = await workers.getRegistration();
  // The registration of another site, further up the same host, would be found too.
  if (!registration?.active || registration.scope !== new URL(".", location.href).href) {
    registration = await download(address);
  }
  // No other tab has a game open and this one has none yet, so now is the one time to change versions.
  if (registration.waiting) await activate(registration.waiting);
  const { version, kept } = await ask(registration.active, "serve");
  if (version !== pocket.version) {
    location.reload();
    await forever();
  }
  if (workers.controller !== registration.active) await next(workers, "controllerchange");

  registration.active.postMessage("fonts");
  // Offline there is no update to find, which is no fault.
  const lookForUpdate = () => workers.register(address).then((found) => found.update()).catch(() => {});
  setTimeout(lookForUpdate, 3000);
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
  return kept;
}

async function download(address) {
  const installed = matchMedia("(display-mode: standalone)").matches;
  const advice = installed
    ? message("From now on it needs no network.")
    : message("Add Companion to your home screen before you play, and it opens like any app, with no network.");
  let fault = "";
  const hear = ({ data }) => {
    if (data.fault) fault = data.fault;
    else show({ status: downloading(data), done: data.got / data.of, advice });
  };
  show({ status: message("Downloading…"), done: 0, advice });
  workers.onmessage = hear;
  try {
    const registration = await workers.register(address);
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) await next(worker, "statechange");
    if (worker.state === "activated") {
      show({ status: message("Getting ready. Only the first start takes this long."), done: null, advice });
      return registration;
    }
  } catch (error) {
    if (error.name !== "TypeError") throw cannotStore();
  } finally {
    workers.onmessage = null;
  }
  if (fault === "QuotaExceededError") throw storageFull();
  throw new Trouble(message("The download did not finish"), message("Check your connection and try again. It carries on from where it stopped."));
}

async function activate(worker) {
  show({ status: message("Updating…"), done: null });
  worker.postMessage("activate");
  while (!["activated", "redundant"].includes(worker.state)) await next(worker, "statechange");
}

function ask(worker, question) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

function next(target, event) {
  return new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));
}
