// lanedoku for browsers and Node. lanedoku.d.ts describes each call, and exports.c is the other side of them.

/** @type {import("./lanedoku").Verdict[]} */
export const VERDICTS = ["none", "unique", "multiple", "invalid", "unknown"];
const SYMMETRIES = ["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"];
const CELLS = 81, RATING_BEYOND = 254, UNRATED = 255;
const BATCH = 16384; // puzzles, which keep the lanes full and stay in the cache
const NO_PUZZLE = "?".repeat(CELLS);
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
function within(name, value, least, most) {
  if (!(value >= least && value <= most)) throw new RangeError(`${name} must be from ${least} to ${most}, not ${value}`);
  return value;
}

/**
 * The readers' messages speak of the command's options and builds, which this module does not have.
 * @param {string} message
 */
const inOwnWords = message => message
  .replace(/a size other than 9x9 needs --size|needs --size( \d+)?/, found => found.startsWith("a") ? "only 9x9 puzzles are read here" : "is not read here")
  .replace("this command takes clues, not pencilmarks", "pencilmarks are not read here")
  .replace(/this build lacks XML.*/, "XML is not read here");

/**
 * @param {BufferSource} [bytes]
 * @returns {Promise<import("./lanedoku").Lanedoku>}
 */
export async function load(bytes) {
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

  /** @param {number} size */
  function inputRoom(size) {
    const address = wasm.input_room(size) >>> 0; // This may move the memory.
    return new Uint8Array(wasm.memory.buffer, address, size);
  }
  /** @param {string} text */
  const give = text => encoder.encodeInto(text, inputRoom(3 * text.length)).written ?? 0;
  const output = () => new Uint8Array(wasm.memory.buffer, wasm.output_start() >>> 0, wasm.output_size());

  /** @param {readonly unknown[]} puzzles */
  function givePuzzles(puzzles) {
    const text = puzzles.map(puzzle => typeof puzzle === "string" && puzzle.length === CELLS ? puzzle : NO_PUZZLE).join("");
    if (give(text) !== text.length) give(text.replace(/[^\0-\x7f]/g, "?"));
  }

  /**
   * Runs `work` on the puzzles in batches. One puzzle gets one result.
   * @template T
   * @param {string | readonly string[]} puzzles
   * @param {(count: number) => (index: number) => T} work calls the module, and returns a reader of its results
   * @returns {any}
   */
  function each(puzzles, work) {
    if (typeof puzzles === "string") return each([puzzles], work)[0];
    if (!Array.isArray(puzzles)) throw new TypeError("expected a string of 81 cells, or an array of them");
    const results = new Array(puzzles.length);
    for (let first = 0; first < puzzles.length; first += BATCH) {
      const count = Math.min(BATCH, puzzles.length - first);
      givePuzzles(puzzles.slice(first, first + count));
      const resultAt = work(count);
      for (let i = 0; i < count; i++) results[first + i] = resultAt(i);
    }
    return results;
  }

  /**
   * Reads an output of grids that a byte for each follows.
   * @param {number} count
   */
  function takeGrids(count) {
    const text = decoder.decode(output().subarray(0, count * CELLS));
    return { flags: output().subarray(count * CELLS), gridAt: (/** @type {number} */ i) => text.slice(i * CELLS, (i + 1) * CELLS) };
  }

  /** @type {import("./lanedoku").Lanedoku["reader"]} */
  function reader() {
    wasm.start_reading();
    return (piece, isLast, wantsRecords = true) => {
      wasm.read_piece(give(piece), isLast, wantsRecords);
      /** @type {import("./lanedoku").Reading} */
      const reading = { records: [], notes: [] };
      for (const line of decoder.decode(output()).split("\n").slice(0, -1)) {
        const [first, second, third] = inOwnWords(line).split("\t");
        if (first === "failure") throw new Error(+second ? `line ${second}: ${third}` : third);
        if (first === "note") reading.notes.push({ line: +second, text: third });
        else reading.records.push({ line: +first, puzzle: second || null, solution: second && third || null, problem: second ? null : third });
      }
      return reading;
    };
  }

  return {
    solve: (/** @type {any} */ puzzles) => each(puzzles, count => {
      wasm.solve(count);
      const { flags, gridAt } = takeGrids(count);
      return i => ({ verdict: VERDICTS[flags[i]], solution: flags[i] === 1 || flags[i] === 2 ? gridAt(i) : null });
    }),

    solveBytes(cells) {
      if (!(cells instanceof Uint8Array) || cells.length % CELLS) throw new TypeError("expected a Uint8Array with 81 bytes for each puzzle");
      const total = cells.length / CELLS, verdicts = new Uint8Array(total), solutions = new Uint8Array(cells.length);
      for (let first = 0; first < total; first += BATCH) {
        const count = Math.min(BATCH, total - first);
        inputRoom(count * CELLS).set(cells.subarray(first * CELLS, (first + count) * CELLS));
        wasm.solve(count);
        solutions.set(output().subarray(0, count * CELLS), first * CELLS);
        verdicts.set(output().subarray(count * CELLS), first);
      }
      return { verdicts, solutions };
    },

    count: (/** @type {any} */ puzzles, { limit = 1000000 } = {}) => each(puzzles, count => {
      wasm.count(count, BigInt(within("limit", limit, 1, Number.MAX_SAFE_INTEGER)));
      const results = output(), counts = new BigUint64Array(results.buffer, results.byteOffset, count);
      return i => ({
        verdict: limit === 1 && counts[i] ? null : VERDICTS[results[8 * count + i]],
        count: Number(counts[i]),
        atLimit: Number(counts[i]) === limit,
      });
    }),

    rate: (/** @type {any} */ puzzles, { upTo = 11.9 } = {}) => each(puzzles, count => {
      wasm.rate(count, Math.round(10 * within("upTo", upTo, 0, 11.9)));
      const rated = JSON.parse(decoder.decode(output()));
      const scaled = (/** @type {number} */ tenths) => tenths === UNRATED ? null : tenths === RATING_BEYOND ? Infinity : tenths / 10;
      return i => ({ ...rated[i], rating: scaled(rated[i].rating) });
    }),

    canonical: (/** @type {any} */ puzzles) => each(puzzles, count => {
      wasm.canonical(count);
      const { flags, gridAt } = takeGrids(count);
      return i => flags[i] ? null : gridAt(i);
    }),

    explain(puzzle, { timeLimit = 0, pictures = false } = {}) {
      givePuzzles([puzzle]);
      wasm.explain(within("timeLimit", timeLimit, 0, Infinity), pictures);
      const entries = decoder.decode(output()).split("\n").slice(0, -1).map(line => JSON.parse(line));
      return Object.assign({}, ...entries.filter(entry => !entry.step), { steps: entries.filter(entry => entry.step) });
    },

    generate(count = 1, { seed = Math.floor(Math.random() * 2 ** 53), grade, symmetry = "none" } = {}) {
      give(`${grade ?? ""}\0`);
      const isMade = wasm.generate(within("count", count, 0, 1000000), BigInt(seed), SYMMETRIES.indexOf(symmetry));
      const text = decoder.decode(output());
      if (!isMade) throw new RangeError(text);
      return text.match(/.{81}/g) ?? [];
    },

    read: text => reader()(text, true),
    reader,
  };
}
