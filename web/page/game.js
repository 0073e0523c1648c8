// The WebAssembly module, and what it needs from the browser. The other side is crates/treadlock-web.

const STORAGE_PREFIX = "treadlock/";
const MISSING = -1;
const REFUSED = -2;

export async function loadGame(url) {
  const bytesAt = (address, length) => new Uint8Array(exports.memory.buffer, address, length);
  const textAt = (address, length) => new TextDecoder().decode(bytesAt(address, length));
  const keyAt = (address, length) => STORAGE_PREFIX + textAt(address, length);

  // Local storage holds strings, so each byte is kept as one character.
  let loaded = "";
  const page = {
    milliseconds: () => performance.now(),
    random: Math.random,
    log: (address, length) => console.warn(textAt(address, length)),
    load(name, length) {
      try {
        loaded = localStorage.getItem(keyAt(name, length));
        return loaded?.length ?? MISSING;
      } catch {
        return REFUSED;
      }
    },
    copy_loaded(address) {
      bytesAt(address, loaded.length).set(loaded.split("").map((byte) => byte.charCodeAt(0)));
    },
    store(name, nameLength, address, length) {
      const characters = Array.from(bytesAt(address, length), (byte) => String.fromCharCode(byte));
      try {
        localStorage.setItem(keyAt(name, nameLength), characters.join(""));
        return true;
      } catch {
        return false;
      }
    },
    remove: (name, length) => localStorage.removeItem(keyAt(name, length)),
  };

  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), { page });
  const { exports } = instance;

  /** Fills the shared buffer with these byte arrays, end to end. */
  function put(...parts) {
    let address = exports.buffer(parts.reduce((sum, part) => sum + part.length, 0));
    for (const part of parts) {
      bytesAt(address, part.length).set(part);
      address += part.length;
    }
  }

  return {
    ...exports,
    key(code, down) {
      put(new TextEncoder().encode(code));
      return exports.key(down);
    },
    open(name, bytes) {
      const encoded = new TextEncoder().encode(name);
      put(encoded, bytes);
      exports.open_file(encoded.length);
    },
    /** A replay's last checksum in hex, or what is wrong with it. */
    verify(bytes) {
      put(bytes);
      const length = exports.verify_replay();
      return textAt(exports.buffer(length), length);
    },
  };
}
