// The page's check of a file.
import { element, make, messageOf, withCommas } from "./elements.js";
import { hashOf } from "./links.js";
import { Solver } from "./workers.js";

const MOST_WORKERS = 8, MOST_FAULTS_SHOWN = 100;
const solvers = Array.from({ length: MOST_WORKERS }, () => new Solver());

/**
 * @typedef {{line: number, puzzle?: ?string, cause: string}} Fault
 * @typedef {{index: number, pieces: number, totals: Record<string, number>, faults: Fault[], rows: Blob,
 *   notes: {line: number, text: string}[]}} Part
 */

/** @param {Part[]} parts */
function describeTotals(parts) {
  /** @param {string} name */
  const total = name => parts.reduce((sum, part) => sum + (part.totals[name] ?? 0), 0);
  const verdicts = ["unique", "multiple", "none", "invalid"], all = verdicts.reduce((sum, name) => sum + total(name), 0);
  return `${withCommas(all)} puzzle${all === 1 ? "" : "s"}: ` + verdicts.map(name => `${withCommas(total(name))} ${name}`).join(", ") +
    (total("wrong") ? `; ${withCommas(total("wrong"))} with a wrong solution` : "") + ".";
}

/** @param {Fault} fault */
function faultItem({ line, puzzle, cause }) {
  const item = make("li", {}, `Line ${line}: ${cause}. `);
  if (puzzle) item.append(Object.assign(make("a", { href: hashOf(puzzle, {}) }, "Show"), { onclick: () => scrollTo(0, 0) }));
  return item;
}

/** @param {File} file */
async function audit(file) {
  for (const solver of solvers) solver.release();
  URL.revokeObjectURL(element("download").href);
  element("download").hidden = true;
  element("faults").replaceChildren();
  Object.assign(element("progress"), { hidden: false, value: 0 });
  /** @type {Part[]} */
  const parts = [];
  /** @param {Part} part */
  const onPart = part => {
    parts.push(part);
    element("progress").value = String(parts.length / part.pieces);
    element("totals").textContent = `${file.name}, so far ${describeTotals(parts)}`;
  };
  const shares = Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 1, 1 + (file.size >> 20));
  try {
    await Promise.all(solvers.slice(0, shares).map((solver, share) => solver.ask({ task: "audit", file, share, shares }, onPart)));
    parts.sort((a, b) => a.index - b.index);
    const notes = parts.flatMap(part => part.notes).filter((note, at, all) => all.findIndex(other => other.text === note.text) === at);
    const faults = [...notes.map(({ line, text }) => ({ line, cause: text })), ...parts.flatMap(part => part.faults)];
    element("totals").textContent = `${file.name} has ${describeTotals(parts)}`;
    element("faults").replaceChildren(...faults.slice(0, MOST_FAULTS_SHOWN).map(faultItem));
    const results = new Blob(["line,puzzle,verdict,solution,problem\n", ...parts.map(part => part.rows)], { type: "text/csv" });
    Object.assign(element("download"), { href: URL.createObjectURL(results), hidden: false });
  } catch (error) {
    element("totals").textContent = `${file.name} cannot be read: ${messageOf(error)}.`;
  }
  for (const solver of solvers) solver.release();
  element("progress").hidden = true;
}

element("file").onchange = () => {
  const file = element("file").files?.[0];
  if (file) audit(file);
};
addEventListener("dragover", event => event.preventDefault());
addEventListener("drop", event => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  element("audit").scrollIntoView();
  audit(file);
});
