// Python's files, and the bytecode that it makes of them.
// bundles.py describes the format.

const NAMES = ["standard", "libraries", "app"];
export const FOLDERS = NAMES.map((name) => `/${name}`);
// Python trusts bytecode only while its source has the same time, so every file gets this one at every start.
const WRITTEN_AT = Date.UTC(2020, 0, 1);

export class Bundles {
  #modules = 0;

  static async open(cache, kept) {
    const open = async (name) => {
      // The bytecode goes under the hash of its source, so that it can never be used with another version's.
      const key = kept.files[`python/${name}.bundle`];
      const source = (await caches.match(key, { cacheName: kept.cache })) ?? (await fetch(`python/${name}.bundle`));
      const bytecode = await cache.match(key);
      // The app's bytecode is nearly all needed, and most of the rest is already in the snapshot.
      const [sources, compiled] = await Promise.all([onDemand(source), bytecode ? (name === "app" ? atOnce : onDemand)(bytecode) : []]);
      return { folder: `/${name}`, key, files: [...sources, ...compiled], compiled: compiled.length };
    };
    return new Bundles(await Promise.all(NAMES.map(open)));
  }

  constructor(bundles) {
    this.bundles = bundles;
    this.keys = bundles.map(({ key }) => key);
  }

  unpack(FS) {
    for (const { folder, files } of this.bundles) {
      let made;
      for (const { name, size, read } of files) {
        const parent = `${folder}/${name}`.replace(/\/[^/]+$/, "");
        if (parent !== made) FS.mkdirTree((made = parent));
        const node = Object.assign(FS.create(`${folder}/${name}`), { usedBytes: size, mtime: WRITTEN_AT });
        let contents;
        Object.defineProperty(node, "contents", { get: () => (contents ??= read()), set: (given) => (contents = given) });
      }
    }
  }

  /** Does nothing unless Python has imported more since the last time. */
  async keepBytecode(pyodide, keep) {
    const modules = pyodide.runPython("len(__import__('sys').modules)");
    if (modules === this.#modules) return;
    this.#modules = modules;
    for (const bundle of this.bundles) {
      const names = [...bytecodeIn(pyodide.FS, bundle.folder)];
      if (names.length === bundle.compiled) continue;
      bundle.compiled = names.length;
      const packed = pack(pyodide.FS, bundle.folder, names);
      await keep(bundle.key, packed);
    }
  }
}

/** Each file stays in the browser's storage until it is read. */
async function onDemand(reply) {
  const blob = await reply.blob();
  return listed(blob, (from, to) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(from, to))));
}

async function atOnce(reply) {
  const blob = await reply.blob();
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return listed(blob, (from, to) => bytes.subarray(from, to));
}

async function listed(blob, read) {
  let at = 4 + new DataView(await blob.slice(0, 4).arrayBuffer()).getUint32(0, true);
  return JSON.parse(await blob.slice(4, at).text()).map(([name, size]) => {
    const from = at;
    at += size;
    return { name, size, read: () => read(from, from + size) };
  });
}

function pack(FS, folder, names) {
  const contents = names.map((name) => FS.readFile(`${folder}/${name}`));
  const index = new TextEncoder().encode(JSON.stringify(names.map((name, place) => [name, contents[place].length])));
  const length = new DataView(new ArrayBuffer(4));
  length.setUint32(0, index.length, true);
  return new Blob([length, index, ...contents]);
}

function* bytecodeIn(FS, folder, under = "") {
  for (const name of FS.readdir(`${folder}/${under}`)) {
    if (name.endsWith(".pyc")) yield under + name;
    else if (!name.includes(".") && FS.isDir(FS.stat(`${folder}/${under}${name}`).mode)) yield* bytecodeIn(FS, folder, `${under}${name}/`);
  }
}
