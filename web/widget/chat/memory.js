/**
 * A value in the browser's storage. Where a frame may not use storage, it lasts as long as the page.
 * @template T
 */
export class Kept {
  /** @type {T | null} */
  #value = null;

  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {string} name
   */
  constructor(area, name) {
    this.area = area;
    this.name = name;
    this.#use((storage) => (this.#value = JSON.parse(storage.getItem(name) ?? "null")));
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    this.#value = value;
    this.#use((storage) => (value ? storage.setItem(this.name, JSON.stringify(value)) : storage.removeItem(this.name)));
  }

  /** @param {(storage: Storage) => void} use */
  #use(use) {
    try {
      use(window[this.area]);
    } catch {
      // Storage is blocked or full.
    }
  }
}

/**
 * Names the customer in an identity token, the same in each of their tokens, without repeating who they are.
 * Only the server checks the signature.
 * @param {string} token
 */
export function customerOf(token) {
  if (!token) return "";
  let claims = token;
  try {
    const { sub, phone, email } = JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
    claims = JSON.stringify(sub ? [sub] : [phone, email]);
  } catch {
    // The server will refuse it, and say why.
  }
  let hash = 0xcbf29ce484222325n; // FNV-1a
  for (const byte of new TextEncoder().encode(claims))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}
