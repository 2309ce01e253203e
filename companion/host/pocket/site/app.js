// Starts Flutter in the page and Python in a worker, side by side, and carries Flet's frames between them.

import "./awake.js";
import "./device.js";
import { connect } from "./calls.js";
import { Trouble, cannotStore, fail, lift, storageFull } from "./curtain.js";
import { offerFile } from "./sharing.js";

const FAULTS = {
  QuotaExceededError: storageFull,
  NotSupportedError: cannotStore,
  SecurityError: cannotStore,
  // A phone may take a sleeping page's files away.
  InvalidStateError: () => new Trouble(message("The browser has closed your games"), message("Every move so far is saved.")),
};

const keepsStorage = async () => (await navigator.storage.persist?.()) ?? false;
const tellDevice = (order) => device.obey(JSON.parse(order));

export function open(home, renderer, kept) {
  const worker = new Worker("worker.js", { type: "module" });
  let toFlutter;
  let isRunning = true;
  const stop = (error) => {
    if (!isRunning) return;
    isRunning = false;
    worker.terminate();
    fail(FAULTS[error.name]?.() ?? error);
  };
  worker.onerror = stop;
  const call = connect(worker, { keepsStorage, offerFile, stop, tellDevice }, (frame) => toFlutter(frame));
  const started = call("start", home.href, kept, JSON.stringify(device.greeting())).catch(stop);

  // Flet's client looks for these in the place of a socket.
  window.jsConnect = async (_app, _arguments, onFrame) => {
    toFlutter = (frame) => {
      toFlutter = onFrame;
      onFrame(frame);
      requestAnimationFrame(() => isRunning && lift());
      keepsStorage();
    };
    await started;
  };
  window.jsSend = async (_app, frame) => worker.postMessage(frame, [frame.buffer]);
  window.jsDisconnect = async () => {};
  startFlutter(home.pathname, renderer).catch(stop);
}

async function startFlutter(path, renderer) {
  const places = {
    entrypointBaseUrl: path,
    // Flutter escapes this one itself.
    assetBase: decodeURI(path),
    canvasKitBaseUrl: `${path}canvaskit/`,
    fontFallbackBaseUrl: `${path}assets/fonts/`,
  };
  // With the route after a #, no host has to know the app's addresses.
  window.flet = { ...places, pyodide: true, noCdn: true, multiView: false, routeUrlStrategy: "hash" };
  await import("./flutter.js");
  _flutter.buildConfig = pocket.flutter;
  const config = { ...places, renderer, canvasKitVariant: "full" };
  // With a function of ours here, a fault in Flutter's start reaches the curtain.
  const entry = await new Promise((onEntrypointLoaded, reject) => _flutter.loader.load({ config, onEntrypointLoaded }).catch(reject));
  await (await entry.initializeEngine(config)).runApp();
}
