// node bench/web.mjs BUILD/web PUZZLES: the rate of the WebAssembly module on one thread.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, path] = process.argv.slice(2), COUNT = 400000, ROUNDS = 5;
const engine = await (await import(pathToFileURL(resolve(folder, "lanedoku.js")).href)).load();
const some = engine.read(readFileSync(path, "utf8")).records.map((/** @type {{puzzle: string}} */ record) => record.puzzle);
const puzzles = Array.from({ length: COUNT }, (_, i) => some[i % some.length]);
const bytes = new TextEncoder().encode(puzzles.join(""));
for (const [name, call] of Object.entries({ solve: () => engine.solve(puzzles), solveBytes: () => engine.solveBytes(bytes) })) {
  const seconds = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    call();
    return (performance.now() - start) / 1000;
  }).sort((a, b) => a - b);
  console.log(`${name}: ${Math.round(COUNT / seconds[ROUNDS >> 1])} puzzles/s`);
}
