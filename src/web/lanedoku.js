// lanedoku for browsers and Node. lanedoku.d.ts describes each call, and the C files beside this are their other side.
import { listOfRules, loadModule, within } from "./module.js";

/**
 * @typedef {import("./lanedoku").Lanedoku} Lanedoku
 * @typedef {import("./module.js").Module} Module
 * @typedef {string | readonly string[]} Puzzles
 */

/** @type {import("./lanedoku").Verdict[]} */
export const VERDICTS = ["none", "unique", "multiple", "invalid", "unknown"];

// These are the numbers of lanedoku.h.
const RATING_BEYOND = 254, UNRATED = 255;
const NOT_UNIQUE = 1, WRONG_SOLUTION = 2, NOT_MINIMAL = 4;
const DESCRIBE_STATES = 2, DESCRIBE_HINT = 4;

const CELLS = 81;
const BATCH = 16384; // puzzles, which keep the lanes full and stay in the cache
const SHAPE = ["size", "rules", "regions", "symbols"], SEARCH = [...SHAPE, "maxGuesses"];
const EXPLAINING = ["timeLimit", "pictures", "states"];
const WISHES = ["symmetry", "clues", "blank", "pattern", "rating", "grade", "technique", "from"];

/**
 * The library's messages speak of the command's options and builds.
 * @param {string} message
 */
const inOwnWords = message => message
  .replace(/--(size|symbols)\b/, "the option $1")
  .replace("this command takes clues", "this takes clues")
  .replace(/this build lacks XML.*/, "XML is not read here");

/**
 * Returns the options that are set. A number is passed over, since `map` gives one to its callback.
 * @param {string} call
 * @param {unknown} options
 * @param {string[]} known
 * @returns {any}
 */
function checked(call, options, known) {
  const entries = Object.entries(options ?? {}), [unknown] = entries.find(([name]) => !known.includes(name)) ?? [];
  if (unknown) throw new TypeError(`${call} has no option '${unknown}'; it takes ${known.join(", ") || "none"}`);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined && value !== null));
}

/**
 * Runs a call of solving.c in batches. One puzzle gets one result, and an invalid one gains its `problem`.
 * @param {Module} module
 * @param {string} name
 * @param {{puzzles: Puzzles, regions?: Puzzles, solutions?: Puzzles}} texts
 * @param {(number | bigint)[]} numbers
 * @param {(fields: string[], at: number) => any} resultOf reads one puzzle's results, which start at `at`
 * @returns {any}
 */
function each(module, name, { puzzles, regions, solutions }, numbers, resultOf) {
  if (typeof puzzles === "string")
    return each(module, name, { puzzles: [puzzles], regions, solutions: solutions === undefined ? solutions : [solutions].flat() }, numbers, resultOf)[0];
  if (!Array.isArray(puzzles)) throw new TypeError("expected a puzzle as a string, or an array of them");
  const columns = [puzzles, ...Array.isArray(regions) ? [regions] : [], ...solutions === undefined ? [] : [solutions]];
  if (columns.some(column => !Array.isArray(column) || column.length !== puzzles.length))
    throw new RangeError("regions and solutions must have one entry for each puzzle");
  const results = new Array(puzzles.length);
  for (let first = 0; first < puzzles.length; first += BATCH) {
    const count = Math.min(BATCH, puzzles.length - first);
    const texts = /** @type {string[]} */ ([]).concat(...columns.map(column => Array.from(column.slice(first, first + count))));
    const fields = module.call(name, texts, count, ...numbers), width = fields.length / count;
    for (let i = 0; i < count; i++) {
      const result = results[first + i] = resultOf(fields, i * width + 1);
      if (fields[i * width] && result) result.problem = inOwnWords(fields[i * width]);
    }
  }
  return results;
}

/**
 * @param {Module} module
 * @param {Uint8Array} cells
 */
function solveBytes(module, cells) {
  if (!(cells instanceof Uint8Array) || cells.length % CELLS) throw new TypeError("expected a Uint8Array with 81 bytes for each puzzle");
  const total = cells.length / CELLS, verdicts = new Uint8Array(total), solutions = new Uint8Array(cells.length);
  for (let first = 0; first < total; first += BATCH) {
    const count = Math.min(BATCH, total - first);
    module.inputRoom(count * CELLS).set(cells.subarray(first * CELLS, (first + count) * CELLS));
    if (!module.wasm.solve_bytes(count)) module.take(false);
    solutions.set(module.input(count * CELLS), first * CELLS);
    verdicts.set(module.output(), first);
  }
  return { verdicts, solutions };
}

/**
 * @param {Module} module
 * @param {string} puzzle
 * @param {number} flags
 * @param {import("./lanedoku").ExplainOptions & {entries?: string}} options
 * @returns {import("./lanedoku").Explanation}
 */
function explain(module, puzzle, flags, { entries, states = false, pictures = false, timeLimit }) {
  module.settle({ timeLimit });
  const [problem, lines] = module.call("explain", [puzzle, entries], flags | (states ? DESCRIBE_STATES : 0), entries !== undefined, !!pictures);
  const parts = lines.split("\n").slice(0, -1).map(line => JSON.parse(line));
  return Object.assign({}, ...parts.filter(part => !part.step), { steps: parts.filter(part => part.step) }, problem && { problem: inOwnWords(problem) });
}

/**
 * @param {Module} module
 * @param {number} count
 * @param {import("./lanedoku").Recipe & {solutions?: boolean}} recipe
 * @returns {any}
 */
function generate(module, count, recipe) {
  const { seed = Math.floor(Math.random() * 2 ** 53), minimal = false, grids = false, solutions = false, timeLimit = 0 } = recipe;
  const rules = listOfRules(recipe.rules), areKillers = rules.includes("killer");
  /** @param {string[]} names */
  const firstOf = names => Object.entries(recipe).find(([name, value]) => value && names.includes(name))?.[0];
  const ofPuzzles = firstOf([...WISHES.filter(name => name !== "from"), "minimal", "solutions"]);
  const ofClues = firstOf([...WISHES, "minimal", "grids", "maxGuesses"]);
  if (grids && ofPuzzles) throw new RangeError(`grids makes no puzzles, so it excludes ${ofPuzzles}`);
  if (areKillers && ofClues) throw new RangeError(`killers have no clues, so the rule killer excludes ${ofClues}`);
  const wishes = Object.entries(recipe).filter(([name, value]) => WISHES.includes(name) && value !== "");
  const wanted = [within("count", count, 0, 1000000), BigInt(seed)];
  module.settle({ ...recipe, rules: rules.filter(name => name !== "killer") });
  const fields = areKillers ? module.call("generate_killers", [], ...wanted, timeLimit)
    : module.call("generate", wishes.flatMap(([name, value]) => [name, [value].flat().join("-")]), ...wanted, wishes.length, !!minimal, !!grids, timeLimit);
  return Array.from({ length: fields.length / 2 }, (_, i) => solutions ? { puzzle: fields[2 * i], solution: fields[2 * i + 1] } : fields[2 * i]);
}

/**
 * @param {Module} module
 * @param {import("./lanedoku").Shape} shape
 * @returns {ReturnType<Lanedoku["reader"]>}
 */
function reader(module, shape) {
  if (Array.isArray(shape.regions)) throw new TypeError("a text is read with one map of regions");
  module.settle(shape);
  module.startReading();
  return (piece, isLast, wantsRecords = true) => {
    const fields = module.take(module.wasm.read_piece(module.give(piece), isLast, wantsRecords));
    /** @type {import("./lanedoku").Reading} */
    const reading = { records: [], notes: [] };
    for (let at = 0; at < fields.length; at += 4) {
      const kind = fields[at], line = +fields[at + 1], text = fields[at + 2];
      if (kind === "puzzle") reading.records.push({ line, puzzle: text, solution: fields[at + 3] || null, problem: null });
      else if (kind === "invalid") reading.records.push({ line, puzzle: null, solution: null, problem: inOwnWords(text) });
      else if (kind === "note") reading.notes.push({ line, text: inOwnWords(text) });
      else throw new Error((line ? `line ${line}: ` : "") + inOwnWords(text));
    }
    return reading;
  };
}

/**
 * @param {BufferSource} [bytes]
 * @returns {Promise<Lanedoku>}
 */
export async function load(bytes) {
  const module = await loadModule(bytes);

  /**
   * @param {string} name
   * @param {Puzzles} puzzles
   * @param {any} options
   * @param {(number | bigint)[]} numbers
   * @param {(fields: string[], at: number) => any} resultOf
   */
  function batch(name, puzzles, options, numbers, resultOf) {
    module.settle(options, options.ratingLimit);
    return each(module, name, { ...options, puzzles }, numbers, resultOf);
  }

  /** @type {Record<keyof Lanedoku, (first: any, options?: unknown) => any>} */
  const calls = {
    solve: (puzzles, options) => batch("solve", puzzles, checked("solve", options, SEARCH), [],
      (fields, at) => ({ verdict: VERDICTS[+fields[at]], solution: fields[at + 1] || null })),

    solveBytes(cells, options) {
      checked("solveBytes", options, []);
      return solveBytes(module, cells);
    },

    count(puzzles, options) {
      const { limit = 1000000, ...search } = checked("count", options, ["limit", ...SEARCH]);
      return batch("count", puzzles, search, [BigInt(within("limit", limit, 1, Number.MAX_SAFE_INTEGER))], (fields, at) => {
        const count = +fields[at + 1];
        return { verdict: limit === 1 && count ? null : VERDICTS[+fields[at]], count, atLimit: count === limit };
      });
    },

    check(puzzles, options) {
      const chosen = checked("check", options, ["solutions", "minimal", ...SEARCH]);
      const wanted = NOT_UNIQUE | ("solutions" in chosen ? WRONG_SOLUTION : 0) | (chosen.minimal ? NOT_MINIMAL : 0);
      return batch("check", puzzles, chosen, [wanted], (fields, at) => {
        const found = +fields[at + 1];
        return {
          verdict: VERDICTS[+fields[at]], ok: !found, wrongSolution: !!(found & WRONG_SOLUTION), notMinimal: !!(found & NOT_MINIMAL),
          brokenRule: fields[at + 2] || null,
        };
      });
    },

    candidates(puzzles, options) {
      const { legal = false, ...search } = checked("candidates", options, ["legal", ...SEARCH]);
      return batch("candidates", puzzles, search, [legal ? 1 : 0], (fields, at) =>
        ({ verdict: legal && fields[at + 1] ? null : VERDICTS[+fields[at]], masks: fields[at + 1] ? fields[at + 1].split(",").map(Number) : null }));
    },

    rate(puzzles, options) {
      const { upTo = 11.9 } = checked("rate", options, ["upTo"]), ratingLimit = Math.round(10 * within("upTo", upTo, 0, 11.9));
      return batch("rate", puzzles, { ratingLimit }, [ratingLimit], (fields, at) => {
        const tenths = +fields[at + 1], rating = tenths === UNRATED ? null : tenths === RATING_BEYOND ? Infinity : tenths / 10;
        return { verdict: VERDICTS[+fields[at]], rating, technique: fields[at + 2] || null, grade: fields[at + 3] || null };
      });
    },

    convert: (puzzles, options) => batch("convert", puzzles, checked("convert", options, SHAPE), [], (fields, at) => ({ puzzle: fields[at] || null })),
    canonical: (puzzles, options) => batch("canonical", puzzles, checked("canonical", options, []), [], (fields, at) => fields[at] || null),
    explain: (puzzle, options) => explain(module, puzzle, 0, checked("explain", options, EXPLAINING)),
    hint: (puzzle, options) => explain(module, puzzle, DESCRIBE_HINT, checked("hint", options, ["entries", ...EXPLAINING])),
    generate: (count = 1, options) =>
      generate(module, count, checked("generate", options, ["seed", ...WISHES, "minimal", "grids", "solutions", "timeLimit", ...SEARCH])),
    read: (text, options) => reader(module, checked("read", options, SHAPE))(text, true),
    reader: options => reader(module, checked("reader", options, SHAPE)),
  };
  return calls;
}
