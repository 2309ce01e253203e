// Python's files, and the bytecode that it makes of them. Keeping that is what makes a second start quick.
// bundles.py describes the format.

const NAMES = ["standard", "libraries", "app"];
export const FOLDERS = NAMES.map((name) => `/${name}`);
// Python trusts bytecode only while its source has the same time, so every file gets this one at every start.
const WRITTEN_AT = Date.UTC(2020, 0, 1);

// Those that Python had loaded before it could be told to write bytecode.
const COMPILE_THE_REST = `
import os, py_compile, sys
for module in list(sys.modules.values()):
    spec = vars(module).get("__spec__") if isinstance(module, type(sys)) else None
    if spec and spec.cached and not os.path.exists(spec.cached):
        py_compile.compile(spec.origin)
`;

export class Bundles {
  #modules = 0;

  static async fetch(path) {
    const cache = await caches.open(`companion bytecode ${path}`);
    const get = async (name) => {
      const reply = await fetch(`python/${name}.bundle`);
      // Under the hash of its source, so that it can never be used with another version's.
      const key = new URL(`python/${reply.headers.get("ETag").replaceAll('"', "")}`, location.href).href;
      const [source, bytecode] = await Promise.all([reply.arrayBuffer(), cache.match(key).then((kept) => kept?.arrayBuffer())]);
      return { folder: `/${name}`, key, source, bytecode };
    };
    return new Bundles(cache, await Promise.all(NAMES.map(get)));
  }

  constructor(cache, bundles) {
    this.cache = cache;
    this.bundles = bundles;
  }

  unpack(FS) {
    for (const bundle of this.bundles) {
      write(FS, bundle.folder, bundle.source);
      bundle.compiled = bundle.bytecode ? write(FS, bundle.folder, bundle.bytecode) : 0;
    }
  }

  /** Does nothing unless Python has imported more since the last time. */
  async keepBytecode(pyodide) {
    const modules = pyodide.runPython("len(__import__('sys').modules)");
    if (modules === this.#modules) return;
    if (this.#modules === 0) pyodide.runPython(COMPILE_THE_REST);
    this.#modules = modules;
    try {
      for (const request of await this.cache.keys()) {
        if (!this.bundles.some(({ key }) => key === request.url)) await this.cache.delete(request);
      }
      for (const bundle of this.bundles) {
        const names = [...bytecodeIn(pyodide.FS, bundle.folder)];
        if (names.length === bundle.compiled) continue;
        bundle.compiled = names.length;
        await this.cache.put(bundle.key, new Response(pack(pyodide.FS, bundle.folder, names)));
      }
    } catch (error) {
      // Without it the next start is only slower.
      if (error.name !== "QuotaExceededError") throw error;
    }
  }
}

function write(FS, folder, buffer) {
  const indexEnd = 4 + new DataView(buffer).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, indexEnd - 4)));
  let [at, made] = [indexEnd, ""];
  for (const [name, size] of index) {
    const path = `${folder}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== made) FS.mkdirTree((made = parent));
    FS.writeFile(path, new Uint8Array(buffer, at, size), { canOwn: true });
    FS.utime(path, WRITTEN_AT, WRITTEN_AT);
    at += size;
  }
  return index.length;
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
