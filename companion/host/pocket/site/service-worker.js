// Keeps one version of the site whole in the browser, and serves it with no network.

// Each group maps an address to the hash of its contents and the size of its download.
const SITE = {{ site }};
const FILES = Object.assign({}, ...Object.values(SITE.groups));
const HOME = registration.scope;
// All versions share it, so an update downloads only the files that have changed.
const CACHE = `companion files ${new URL(HOME).pathname}`;
// The address names this browser's renderer.
const NEEDED = ["core", ...new URL(location.href).searchParams.values()].filter((group) => group in SITE.groups);
const AT_ONCE = 6;

const TYPES = {
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  mjs: "text/javascript",
  json: "application/json",
  wasm: "application/wasm",
  svg: "image/svg+xml",
  png: "image/png",
  wav: "audio/wav",
};

const storedAt = (address) => `${HOME}files/${FILES[address][0]}.bin`;
const addressesIn = (groups) => groups.flatMap((group) => Object.keys(SITE.groups[group]));

async function download(address, onBytes = () => {}) {
  const reply = await fetch(storedAt(address), { cache: "no-store" });
  if (!reply.ok) throw new Error(`${address} is not on the host.`);
  const counter = new TransformStream({
    transform(chunk, onward) {
      onBytes(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const body = await new Response(reply.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== FILES[address][0]) {
    throw new Error(`${address} did not arrive whole.`);
  }
  const headers = {
    "Content-Type": TYPES[address.split(".").at(-1)] ?? "application/octet-stream",
    "Content-Length": body.byteLength,
  };
  return new Response(body, { headers });
}

async function missing(groups) {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map((request) => request.url));
  return addressesIn(groups).filter((address) => !kept.has(storedAt(address)));
}

async function keep(groups, onProgress = () => {}) {
  const cache = await caches.open(CACHE);
  const queue = await missing(groups);
  const sizeOf = (addresses) => addresses.reduce((sum, address) => sum + FILES[address][1], 0);
  const of = sizeOf(addressesIn(groups));
  let got = of - sizeOf(queue);
  const work = async () => {
    for (let address; (address = queue.shift()); ) {
      await cache.put(storedAt(address), await download(address, (bytes) => onProgress({ got: (got += bytes), of })));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

async function install() {
  const tell = async (news) => (await clients.matchAll({ includeUncontrolled: true })).forEach((page) => page.postMessage(news));
  // Someone is waiting for a first download, so the fonts for other scripts come after it. An update has time.
  const groups = registration.active ? [...NEEDED, "fonts"] : NEEDED;
  let toldAt = 0;
  const onProgress = (progress) => {
    if (Date.now() - toldAt < 100 && progress.got < progress.of) return;
    toldAt = Date.now();
    tell(progress);
  };
  try {
    // Looked at again, in case an older version has cleared up meanwhile.
    while ((await missing(groups)).length) await keep(groups, onProgress);
  } catch (error) {
    await tell({ fault: error.name });
    throw error;
  }
}

async function clearUp() {
  if (registration.installing || registration.waiting) return;
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys(FILES).map(storedAt));
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

function addressOf(url) {
  const path = decodeURIComponent(new URL(url).pathname.slice(new URL(HOME).pathname.length));
  // Flutter asks for a piece of a Noto family when it meets a character that it cannot draw.
  const family = /^assets\/fonts\/([^/]+)\/[^/]+\/[^/]+$/.exec(path)?.[1];
  return family ? `fonts/fallback/${SITE.fonts[family] ?? SITE.fonts[""]}` : path || "index.html";
}

async function serve(address, request) {
  const whole = (await caches.match(storedAt(address), { cacheName: CACHE })) ?? (await download(address));
  // Safari plays a sound only from a host that answers for a part of it.
  const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.get("Range"));
  if (!range) return whole;
  const body = await whole.blob();
  const [first, last] = [Number(range[1]), Math.min(Number(range[2] || Infinity), body.size - 1)];
  const headers = { "Content-Type": body.type, "Content-Range": `bytes ${first}-${last}/${body.size}` };
  return new Response(body.slice(first, last + 1), { status: 206, headers });
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clearUp()));

addEventListener("fetch", (event) => {
  const address = event.request.url.startsWith(HOME) && addressOf(event.request.url);
  if (address && Object.hasOwn(FILES, address)) event.respondWith(serve(address, event.request));
});

addEventListener("message", (event) => {
  if (event.data === "activate") skipWaiting();
  // If the network or the storage gives out, the next start asks again.
  if (event.data === "fonts") event.waitUntil(keep(["fonts"]).catch(console.warn));
  if (event.data === "serve") {
    const kept = { cache: CACHE, files: Object.fromEntries(Object.keys(FILES).map((address) => [address, storedAt(address)])) };
    event.waitUntil(clients.claim().then(() => event.ports[0].postMessage({ version: SITE.version, kept })));
  }
});
