// A folder of Python's file system that lives in the browser's private storage.
//
// Python reads and writes without waiting, but a browser opens and makes files only asynchronously. So a pool of files,
// the slots, is kept open, and each file that Python makes takes a spare one. A slot starts with a header that names
// its file, or is blank while it is spare. Folders are implied by those names.

const HEADER_BYTES = 4096;
// A restore, which makes more files at once than anything else, needs five.
const SPARES = 10;
const OPEN_TRIES = 100;

export class Storage {
  #spares = [];
  #filling = false;
  #free = Infinity;

  /** `onLost` is told if the browser closes the files under us. */
  static async open(name, onLost) {
    if (!self.FileSystemFileHandle?.prototype.createSyncAccessHandle) throw new DOMException("", "NotSupportedError");
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(name, { create: true });
    const opening = [];
    for await (const file of folder.values()) opening.push(openSlot(file));
    const storage = new Storage(folder, await Promise.all(opening), onLost);
    // With full storage the games still have to open, so that they can be exported.
    await storage.#fill().catch((error) => {
      if (storage.files.size === 0) throw error;
    });
    return storage;
  }

  constructor(folder, slots, onLost) {
    Object.assign(this, { folder, onLost, files: new Map(), serial: 0 });
    const headed = slots.map((slot) => ({ slot, ...readHeader(slot) }));
    for (const { slot, path, serial } of headed.sort((a, b) => a.serial - b.serial)) {
      // A crash in the middle of a rename leaves two slots with one name, and the later one stands.
      if (this.files.has(path)) this.#release(this.files.get(path));
      if (path) this.files.set(path, slot);
      else this.#release(slot);
      this.serial = serial;
    }
  }

  mount({ FS, ERRNO_CODES }, root) {
    const memory = FS.filesystems.MEMFS;
    const pathOf = (node, name) => [FS.getPath(node), name].join("/").slice(root.length + 1);
    const refuse = (code) => new FS.ErrnoError(ERRNO_CODES[code]);

    // SQLite and Python then report a fault as they would on a disk.
    const withErrnos = (operations) => {
      const guard = (operation) => (...given) => {
        try {
          return operation(...given);
        } catch (error) {
          if (!(error instanceof DOMException)) throw error;
          if (error.name === "InvalidStateError") this.onLost(error);
          throw refuse(error.name === "QuotaExceededError" ? "ENOSPC" : "EIO");
        }
      };
      return Object.fromEntries(Object.entries(operations).map(([name, operation]) => [name, guard(operation)]));
    };

    const sizeOf = (node) => node.slot.getSize() - HEADER_BYTES;
    const fileOperations = withErrnos({
      getattr: (node) => ({ ...memory.node_ops.getattr(node), size: sizeOf(node) }),
      setattr(node, { size, ...rest }) {
        if (size !== undefined) node.slot.truncate(HEADER_BYTES + size);
        memory.node_ops.setattr(node, rest);
      },
    });
    const streamOperations = withErrnos({
      read: ({ node }, heap, offset, length, at) => node.slot.read(heap.subarray(offset, offset + length), { at: HEADER_BYTES + at }),
      write: ({ node }, heap, offset, length, at) => writeAll(node.slot, heap.subarray(offset, offset + length), HEADER_BYTES + at),
      llseek: (stream, offset, whence) => offset + [0, stream.position, sizeOf(stream.node)][whence],
      fsync: ({ node }) => (node.slot.flush(), 0),
    });
    const folderOperations = withErrnos({
      ...memory.ops_table.dir.node,
      mknod: (parent, name, mode, device) => {
        const slot = FS.isDir(mode) ? null : (this.files.get(pathOf(parent, name)) ?? this.#take(pathOf(parent, name)));
        const node = memory.node_ops.mknod(parent, name, mode, device);
        return Object.assign(node, slot ? { slot, node_ops: fileOperations, stream_ops: streamOperations } : { node_ops: folderOperations });
      },
      unlink: (parent, name) => {
        this.#release(this.files.get(pathOf(parent, name)));
        this.files.delete(pathOf(parent, name));
        memory.node_ops.unlink(parent, name);
      },
      rename: (node, parent, name) => {
        if (!node.slot) throw refuse("EXDEV");
        const [from, to] = [pathOf(node.parent, node.name), pathOf(parent, name)];
        const replaced = this.files.get(to);
        // The contents must be safe before the name says that they are.
        node.slot.flush();
        this.#name(node.slot, to);
        this.files.delete(from);
        if (replaced) this.#release(replaced);
        memory.node_ops.rename(node, parent, name);
      },
      statfs: () => {
        const blocks = Math.floor(Math.min(this.#free, 2 ** 40) / 4096);
        return { bsize: 4096, frsize: 4096, blocks, bfree: blocks, bavail: blocks };
      },
    });

    FS.mkdir(root);
    FS.mount({ mount: (mount) => Object.assign(memory.mount(mount), { node_ops: folderOperations }) }, {}, root);
    for (const path of this.files.keys()) {
      FS.mkdirTree(`${root}/${path}`.replace(/\/[^/]+$/, ""));
      FS.create(`${root}/${path}`);
      // What a crash left half-copied is then old enough to be swept away.
      FS.utime(`${root}/${path}`.replace(/\/[^/]+$/, ""), 0, 0);
    }
  }

  #take(path) {
    const slot = this.#spares.at(-1);
    // If this fails, the file after the last spare is refused for want of room.
    this.#fill().catch(console.warn);
    if (!slot) throw new DOMException("No file can be made.", "QuotaExceededError");
    this.#name(slot, path);
    return this.#spares.pop();
  }

  #name(slot, path) {
    writeHeader(slot, JSON.stringify({ path, serial: ++this.serial }));
    this.files.set(path, slot);
  }

  #release(slot) {
    // A spare that is as it should be costs no write.
    if (slot.getSize() !== HEADER_BYTES || readHeader(slot).path) {
      if (slot.getSize() > 0) writeHeader(slot, "");
      slot.truncate(Math.min(slot.getSize(), HEADER_BYTES));
    }
    this.#spares.push(slot);
  }

  async #fill() {
    if (this.#filling) return;
    this.#filling = true;
    try {
      const { quota = Infinity, usage = 0 } = (await navigator.storage.estimate?.()) ?? {};
      this.#free = Math.max(0, quota - usage);
      while (this.#spares.length < SPARES) {
        this.#spares.push(await openSlot(await this.folder.getFileHandle(crypto.randomUUID(), { create: true })));
      }
    } finally {
      this.#filling = false;
    }
  }
}

async function openSlot(file) {
  for (let tries = 1; ; tries++) {
    try {
      return await file.createSyncAccessHandle();
    } catch (error) {
      // A tab that has just closed lets go of its lock a moment before its files.
      if (tries === OPEN_TRIES || !["NoModificationAllowedError", "InvalidStateError"].includes(error.name)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}

function readHeader(slot) {
  const header = new Uint8Array(HEADER_BYTES);
  slot.read(header, { at: 0 });
  const text = new TextDecoder().decode(header).replaceAll("\0", "");
  return text ? JSON.parse(text) : { path: "", serial: 0 };
}

function writeHeader(slot, text) {
  const header = new Uint8Array(HEADER_BYTES);
  new TextEncoder().encodeInto(text, header);
  writeAll(slot, header, 0);
  slot.flush();
}

function writeAll(slot, bytes, at) {
  // Some browsers tell of full storage only by the count that they give.
  if (slot.write(bytes, { at }) !== bytes.length) throw new DOMException("Not all was written.", "QuotaExceededError");
  return bytes.length;
}
