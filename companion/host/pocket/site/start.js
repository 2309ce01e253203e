// The order of a start: can this browser keep games, is this the only tab, is the newest download in use, and then the app.

import { Trouble, cannotStore, fail, show, storageFull } from "./curtain.js";
import { install } from "./install.js";

const home = new URL(".", location.href);

async function requireStorage() {
  if (!isSecureContext) {
    throw new Trouble(
      message("This address cannot keep your games"),
      message("A browser stores them only for an address that starts with https://. Open Companion at such an address."),
    );
  }
  if (typeof WebAssembly === "undefined") {
    throw new Trouble(message("This browser cannot run Companion"), message("It has no WebAssembly, or Lockdown Mode has turned that off."));
  }
  try {
    if (!(navigator.serviceWorker && navigator.locks && window.DecompressionStream)) throw new Error("Too old");
    await navigator.storage.getDirectory();
  } catch (error) {
    // Each browser refuses in its own way.
    throw error.name === "QuotaExceededError" ? storageFull() : cannotStore();
  }
}

/** Resolves once no other tab has the games. The lock is held until this page is gone. */
function becomeTheOnlyTab() {
  return new Promise((resolve, reject) => {
    // After a reload, the page before this one may take a moment to let go.
    const telling = setTimeout(() => {
      const status = message("Close it there, and it opens here by itself.");
      show({ title: message("Companion is open in another tab or window"), status });
    }, 1000);
    const hold = () => {
      clearTimeout(telling);
      show({});
      resolve();
      return new Promise(() => {});
    };
    navigator.locks.request(`companion ${home.pathname}`, hold).catch(reject);
  });
}

/** By Flutter's own rules, leaving out the variants of each that the site does not carry. */
function chooseRenderer() {
  const withGarbageCollection = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 95, 1, 120, 0]);
  const isChromium = navigator.vendor === "Google Inc." && window.ImageDecoder && Intl.v8BreakIterator && Intl.Segmenter;
  const canRun = isChromium && WebAssembly.validate(withGarbageCollection);
  return canRun && document.createElement("canvas").getContext("webgl2") ? "skwasm" : "canvaskit";
}

async function start() {
  await requireStorage();
  await becomeTheOnlyTab();
  const renderer = chooseRenderer();
  const kept = await install(renderer);
  (await import("./app.js")).open(home, renderer, kept);
}

// A page that comes back from the browser's history has lost its files, and WebKit no longer draws it.
addEventListener("pageshow", (event) => event.persisted && location.reload());
pocket.started = true;
start().catch(fail);
