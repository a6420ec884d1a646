// Answers cases of cases.toml, which come as JSON Lines. The argument is the address of lanedoku.js.
import { createInterface } from "node:readline";

const lanedoku = await (await import(process.argv[2])).load();
const orVerdict = ({ verdict, problem }, text) => problem ? `${verdict}: ${problem}` : verdict === "unique" ? text : verdict;
const CALLS = {
  solve: (puzzles, options) => lanedoku.solve(puzzles, options).map(one => orVerdict(one, one.solution)),
  count: (puzzles, options) => lanedoku.count(puzzles, { ...options, limit: 1000 }).map(one => `${one.count}`),
  rate: puzzles => lanedoku.rate(puzzles).map(one => orVerdict(one, `${one.rating?.toFixed(1)} ${one.technique}`)),
  generate: (_, options) => lanedoku.generate(3, options),
};

for await (const line of createInterface(process.stdin)) {
  const { call, puzzles, options, regions } = JSON.parse(line);
  try {
    console.log(JSON.stringify(CALLS[call](puzzles, { regions, ...options })));
  } catch (error) {
    console.log(JSON.stringify([`${error instanceof RangeError ? "refused" : "threw"}: ${error.message}`]));
  }
}
