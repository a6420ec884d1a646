// Finds a puzzle in pasted text. Unlike the command it tries every size, since the user sees at once what was read.

/**
 * @typedef {import("./lanedoku").Lanedoku} Lanedoku
 * @typedef {import("./lanedoku").Shape} Shape
 */

const SIZES = [9, 16, 15, 14, 13, 12, 11, 10, 8, 7, 6, 5, 4];

/**
 * A map of regions may follow the puzzle, as a second word or after an empty line. A solution may stand there too, but
 * in that no two neighbours are the same.
 * @param {string} text
 */
function splitOffMap(text) {
  const blocks = text.trim().split(/\r?\n\s*\n/), parts = blocks.length > 1 ? blocks : blocks[0].split(/[\s,;]+/);
  const labels = parts[1]?.match(/[^\s,;|]/g) ?? [], repeats = labels.filter((label, at) => label === labels[at - 1]).length;
  const isMap = parts.length === 2 && repeats > labels.length / 8 && !labels.includes(".");
  return isMap ? { text: parts[0], regions: parts[1] } : undefined;
}

/**
 * @param {Lanedoku} engine
 * @param {string} text
 * @param {Shape} shape
 */
function readFirst(engine, text, shape) {
  const { records } = engine.read(text, shape), { puzzle, problem } = records[0] ?? { problem: "there is no puzzle here" };
  if (!puzzle) throw new Error(problem ?? "");
  return { text: puzzle, shape, others: records.length - 1 };
}

/**
 * Throws the problem of the plainest reading if none succeeds.
 * @param {Lanedoku} engine
 * @param {string} text
 * @param {Shape} given
 */
export function findPuzzle(engine, text, given) {
  const jigsaw = given.regions ? undefined : splitOffMap(text);
  for (const reading of [...jigsaw ? [jigsaw] : [], { text, regions: given.regions }])
    for (const symbols of given.symbols ? [given.symbols] : [undefined, /** @type {const} */ ("1-9A-G")])
      for (const size of given.size ? [given.size] : SIZES) {
        try {
          return readFirst(engine, reading.text, { ...given, size, symbols, regions: reading.regions });
        } catch {
          // The next reading may succeed.
        }
      }
  return readFirst(engine, text, given);
}
