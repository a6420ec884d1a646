// Loads the WebAssembly module, and passes texts to it and back, as exchange.h describes.

/**
 * @typedef {import("./lanedoku").Shape} Shape
 * @typedef {Awaited<ReturnType<typeof loadModule>>} Module
 */

const encoder = new TextEncoder(), decoder = new TextDecoder();

/** @returns {Promise<BufferSource>} */
async function readModule() {
  const url = new URL("lanedoku.wasm", import.meta.url), files = "node:fs/promises";
  if (url.protocol === "file:") return (await import(files)).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: ${response.status}`);
  return response.arrayBuffer();
}

/**
 * @param {string} name
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function within(name, value, least, most) {
  if (!(value >= least && value <= most)) throw new RangeError(`${name} must be from ${least} to ${most}, not ${value}`);
  return value;
}

/**
 * @param {Shape["size"]} size
 * @returns {[size: number, boxRows: number]}
 */
function readSize(size = 9) {
  const sides = [size].flat();
  if (![1, 2].includes(sides.length) || !sides.every(side => Number.isInteger(side) && side > 0 && side < 1000))
    throw new RangeError(`size must be a number such as 6, or a box's shape such as [2, 3], not ${JSON.stringify(size)}`);
  return sides.length === 1 ? [sides[0], 0] : [sides[0] * sides[1], sides[0]];
}

/**
 * @param {readonly string[] | string} [rules]
 * @returns {any[]}
 */
export const listOfRules = (rules = []) => typeof rules === "string" ? rules.split(",").map(name => name.trim()).filter(Boolean) : [...rules];

/** @param {BufferSource} [bytes] */
export async function loadModule(bytes) {
  const NOT_SUPPORTED = 52;
  // The module asks the system for the time, and for nothing else.
  /** @type {(clock: number, precision: bigint, address: number) => number} */
  const readClock = (_clock, _precision, address) => {
    new DataView(wasm.memory.buffer).setBigUint64(address, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  };
  const system = new Proxy({}, { get: (_, name) => name === "clock_time_get" ? readClock : () => NOT_SUPPORTED });
  const { instance } = await WebAssembly.instantiate(bytes ?? await readModule(), { wasi_snapshot_preview1: system });
  /** @type {any} */
  const wasm = instance.exports;
  wasm._initialize();
  let inputStart = 0, shapeInUse = "";

  // Any call may move the memory, so a view of it lasts only until the next.
  /** @param {number} size */
  const input = size => new Uint8Array(wasm.memory.buffer, inputStart, size);
  const output = () => new Uint8Array(wasm.memory.buffer, wasm.output_start() >>> 0, wasm.output_size());

  /** @param {number} size */
  function inputRoom(size) {
    inputStart = wasm.input_room(size) >>> 0;
    return input(size);
  }

  /**
   * Returns the number of bytes.
   * @param {string} text
   */
  const give = text => encoder.encodeInto(text, inputRoom(3 * text.length)).written ?? 0;

  /**
   * Returns the results of a call, or throws its refusal.
   * @param {boolean} hasSucceeded
   */
  function take(hasSucceeded) {
    const results = decoder.decode(output()).split("\0").slice(0, -1);
    if (!hasSucceeded) throw new RangeError(results.pop());
    return results;
  }

  /**
   * A text with a 0 in it gets another control character there, which is just as unreadable.
   * @param {string} name
   * @param {readonly unknown[]} texts Any that is no string counts as empty.
   * @param {...(number | bigint | boolean)} numbers
   */
  function call(name, texts, ...numbers) {
    const strings = texts.map(text => typeof text !== "string" ? "" : text.includes("\0") ? text.replaceAll("\0", "\x01") : text);
    wasm.take_texts(give(strings.join("\0") + "\0"));
    return take(wasm[name](...numbers));
  }

  /**
   * Sets what the next calls follow. A geometry takes longer to build than a puzzle to solve, so the last is kept.
   * @param {Shape & {maxGuesses?: number, timeLimit?: number}} options
   * @param {number} [ratingLimit] in tenths
   */
  function settle({ size, rules, regions, symbols, maxGuesses = 0, timeLimit = 0 }, ratingLimit = -1) {
    const names = listOfRules(rules);
    const hasOwnRegions = Array.isArray(regions), map = hasOwnRegions ? "" : regions ?? "";
    if (typeof map !== "string") throw new TypeError("regions must be a string, or an array with one for each puzzle");
    const texts = [String(symbols ?? ""), map, ...names.map(String)], numbers = [...readSize(size), hasOwnRegions, names.length];
    const wanted = JSON.stringify([texts, numbers]);
    if (wanted !== shapeInUse) call("set_shape", texts, ...numbers);
    shapeInUse = wanted;
    wasm.set_options(BigInt(within("maxGuesses", maxGuesses, 0, Number.MAX_SAFE_INTEGER)), ratingLimit,
      within("timeLimit", timeLimit, 0, Infinity));
  }

  function startReading() {
    wasm.start_reading();
    shapeInUse = "";
  }

  return { wasm, input, inputRoom, output, give, take, call, settle, startReading };
}
