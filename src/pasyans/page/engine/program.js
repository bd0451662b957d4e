// A game's WebAssembly build: its memory, its weights, and calls to its flat entries. The twin of `engine/native.py`.

/**
 * @typedef {(name: string) => Promise<ArrayBuffer>} Read
 * @typedef {{memory: number, weights: number}} Part the addresses of its blocks
 * @typedef {object} About what the build's numbers stand for, from `engine/codes.py`
 * @property {("unknown" | "winnable" | "unwinnable")[]} verdicts
 * @property {string[]} questions
 * @property {string[]} needs
 * @property {("best" | "good" | "harmless" | "worse")[]} grades
 * @property {string[]} habits
 * @property {string[]} hint_keys
 * @property {number} certain
 * @property {number} max_numbers
 * @property {number} whole_time
 * @property {number} all_pruning
 */

const PAGE_BYTES = 1 << 16;
const CACHE_LINE = 64;
const NO_PART = { memory: 0, weights: 0 };

export class Program {
  /** @type {About} */
  about;
  #exports;
  #memory;
  /** The end of what is reserved. Nothing is ever given back. */
  #end;
  #numbers;

  /** @param {WebAssembly.WebAssemblyInstantiatedSource} source */
  constructor({ module, instance }) {
    this.about = JSON.parse(new TextDecoder().decode(WebAssembly.Module.customSections(module, "about")[0]));
    this.#exports = instance.exports;
    this.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    this.#end = Number(/** @type {WebAssembly.Global} */ (instance.exports.__heap_base).value);
    this.#numbers = this.reserve(BigInt64Array.BYTES_PER_ELEMENT * this.about.max_numbers);
  }

  /** The address of so many zero bytes, which the system gives only as they are used. @param {number} size */
  reserve(size) {
    const address = this.#makeRoom(size);
    this.#end = address + size;
    return address;
  }

  /** @param {number} size */
  #makeRoom(size) {
    const address = Math.ceil(this.#end / CACHE_LINE) * CACHE_LINE;
    const missing = address + size - this.#memory.buffer.byteLength;
    if (missing > 0) this.#memory.grow(Math.ceil(missing / PAGE_BYTES));
    return address;
  }

  /** @param {string} entry @param {Part} part @param {number[]} numbers @param {Uint8Array} data */
  call(entry, part = NO_PART, numbers = [], data = new Uint8Array()) {
    const address = this.#makeRoom(data.length);
    const given = new Uint8Array(this.#memory.buffer, address, data.length);
    given.set(data);
    const exchanged = new BigInt64Array(this.#memory.buffer, this.#numbers, this.about.max_numbers);
    exchanged.set(numbers.map(BigInt));
    const run = /** @type {(...numbers: number[]) => number} */ (this.#exports[entry]);
    const count = run(part.memory, part.weights, address, this.#numbers, numbers.length);
    // It lies where the next block will, and that must start as zeros.
    given.fill(0);
    return Array.from(exchanged.subarray(0, count), Number);
  }

  /** @param {ArrayBuffer} file @returns {number} their address */
  loadWeights(file) {
    // A weight takes a bit or more. A host may answer with a page of its own in place of a missing file.
    const count = new DataView(file).getUint32(0, true);
    const weights = count <= 8 * file.byteLength && this.reserve(Int16Array.BYTES_PER_ELEMENT * count);
    if (weights && this.call("read_weights", { memory: 0, weights }, [file.byteLength], new Uint8Array(file))[0]) {
      return weights;
    }
    throw new Error("The weights are damaged.");
  }
}
