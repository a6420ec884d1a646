// Does the page's work off its main thread. Each request gets any number of `part` messages, and then a result or an error.
import { load } from "./lanedoku.js";
import { loadModule } from "./module.js";
import { findPuzzle } from "./pasted.js";

const loading = load();
const PIECE = 1 << 20, ROUNDS = 5;
const EXPLAINING = { pictures: true, timeLimit: 20 };
const COMPRESSED_STARTS = [0x1f8b, 0x28b5, 0xfd37, 0x504b]; // gzip, zstd, xz and zip
const CAUSES = { none: "no solution", multiple: "more than one solution", unique: "", invalid: "", unknown: "" };

/**
 * @typedef {import("./lanedoku").Lanedoku} Lanedoku
 * @typedef {import("./lanedoku").Shape} Shape
 */

/**
 * Tells the verdicts at once, and then the rating, which may take seconds.
 * @param {Lanedoku} engine
 * @param {{clues: string, grid: string, shape: Shape, isClassic: boolean}} request
 */
function examine(engine, { clues, grid, shape, isClassic }) {
  const { verdict } = engine.solve(clues, shape);
  const part = { verdict, withEntries: verdict === "multiple" && grid !== clues ? engine.solve(grid, shape).verdict : undefined };
  postMessage({ part });
  return { ...part, rated: verdict === "unique" && isClassic ? engine.rate(clues) : undefined };
}

/** Tells each round of the benchmark. The first only lets the browser compile its fastest code. */
async function benchmark() {
  const module = await loadModule(), sets = module.wasm.count_sets();
  for (let round = 0; round <= ROUNDS; round++)
    for (let index = 0; index < sets; index++) {
      const [name, count, microseconds] = module.call("time_set", [], index);
      const done = (round * sets + index + 1) / ((ROUNDS + 1) * sets);
      postMessage({ part: { name, done, rate: round ? 1e6 * +count / +microseconds : null } });
    }
}

/**
 * @param {Lanedoku} engine
 * @param {import("./lanedoku").PuzzleRecord[]} records
 */
function judge(engine, records) {
  const solved = engine.solve(records.map(record => record.puzzle ?? ""));
  const doubted = records.filter((record, i) => record.solution && record.solution !== solved[i].solution);
  const checked = engine.check(doubted.map(record => record.puzzle ?? ""), { solutions: doubted.map(record => record.solution ?? "") });
  const checks = new Map(doubted.map((record, i) => [record, checked[i]]));
  /** @type {Record<string, number>} */
  const totals = {};
  /** @type {{line: number, puzzle: ?string, cause: string}[]} */
  const faults = [];
  const rows = records.map(({ line, puzzle, problem }, i) => {
    const { verdict, solution } = solved[i];
    const { wrongSolution: isWrong, brokenRule } = checks.get(records[i]) ?? {};
    const wrongness = `the stated solution is wrong${brokenRule ? `: it breaks the rule ${brokenRule}` : ""}`;
    const cause = problem ?? [CAUSES[verdict], isWrong ? wrongness : ""].filter(Boolean).join("; ");
    totals[verdict] = (totals[verdict] ?? 0) + 1;
    if (isWrong) totals.wrong = (totals.wrong ?? 0) + 1;
    if (cause && faults.length < 100) faults.push({ line, puzzle, cause });
    // A cause starts with our own words or a number, so a spreadsheet never takes it for a formula.
    const quoted = cause && `"${cause.replaceAll('"', '""')}"`;
    return `${line},${puzzle && /^[.0-9]*$/.test(puzzle) ? puzzle.replaceAll("0", ".") : puzzle ?? ""},${verdict},${verdict === "unique" ? solution : ""},${quoted}\n`;
  });
  return { totals, faults, rows: new Blob([rows.join("")]) };
}

/**
 * Every worker reads the whole file, since a record may span pieces, and judges its own share of the pieces.
 * @param {Lanedoku} engine
 * @param {{file: File, share: number, shares: number}} request
 */
async function audit(engine, { file, share, shares }) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (COMPRESSED_STARTS.includes(first << 8 | second)) throw new Error("this file is compressed; unpack it first");
  const decoder = new TextDecoder(first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "utf-8");
  const read = engine.reader(), pieces = Math.max(1, Math.ceil(file.size / PIECE));
  for (let index = 0; index < pieces; index++) {
    const bytes = await file.slice(index * PIECE, (index + 1) * PIECE).arrayBuffer(), isLast = index === pieces - 1;
    const { records, notes } = read(decoder.decode(bytes, { stream: !isLast }), isLast, index % shares === share);
    if (index % shares === share) postMessage({ part: { index, pieces, notes, ...judge(engine, records) } });
  }
}

/** @type {Record<string, (engine: Lanedoku, request: any) => unknown>} */
const TASKS = {
  examine, audit, benchmark,
  open: (engine, { text, shape }) => findPuzzle(engine, text, shape),
  generate: (engine, { recipe }) => engine.generate(1, recipe)[0],
  candidates: (engine, { text, shape }) => engine.candidates(text, shape).masks,
  solve: (engine, { text, shape }) => engine.solve(text, shape),
  explain: (engine, { text }) => engine.explain(text, EXPLAINING),
  hint: (engine, { text, entries }) => engine.hint(text, { entries, ...EXPLAINING }),
};

onmessage = async ({ data }) => {
  try {
    postMessage({ result: await TASKS[data.task](await loading, data) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
