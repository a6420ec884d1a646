// The web page. Workers do all the solving, and nothing that the user gives is ever put into the page as markup.
"use strict";

/** @param {string} id */
const element = id => /** @type {HTMLInputElement & HTMLAnchorElement} */ (document.getElementById(id));
const showSteps = makeStepViewer(element("steps"));
const MOST_WORKERS = 8, MOST_FAULTS_SHOWN = 100;

/** Workers for one purpose. A new request ends those of the one before. */
class Workers {
  /** @type {Worker[]} */
  running = [];

  stop() {
    for (const worker of this.running.splice(0)) worker.terminate();
  }

  /**
   * @param {object} request
   * @param {(part: any) => void} [onPart]
   * @returns {Promise<any>}
   */
  ask(request, onPart) {
    const worker = new Worker("worker.js", { type: "module" });
    this.running.push(worker);
    worker.postMessage(request);
    return new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error("the solver could not be loaded"));
      worker.onmessage = ({ data }) => data.part ? onPart?.(data.part) : data.error ? reject(new Error(data.error)) : resolve(data.result);
    });
  }
}
const forPuzzle = new Workers(), forFile = new Workers();

/** @param {unknown} error */
const messageOf = error => error instanceof Error ? error.message : String(error);

// ---- One puzzle

/** @param {import("./lanedoku").Rated} rated */
function describeVerdict({ verdict, rating, technique, grade }) {
  if (verdict === "multiple") return "It has more than one solution.";
  if (verdict === "none") return "It has no solution.";
  if (rating === Infinity) return "It has one solution, and is extremely hard.";
  return `It has one solution. Rating ${rating?.toFixed(1)}, ${grade}; the hardest step is: ${technique?.replace(/(?<!\b[xyz]+)-/g, " ")}.`;
}

/** @param {string} text */
async function examine(text) {
  forPuzzle.stop();
  element("verdict").textContent = "Working\u2026";
  try {
    const { puzzle, others, explanation, rated } = await forPuzzle.ask({ task: "examine", text });
    element("verdict").textContent = describeVerdict(rated) + (others ? ` This is the first of ${others + 1} puzzles; a file can audit them all.` : "");
    element("steps").hidden = false;
    showSteps(explanation);
    history.replaceState(null, "", `#${puzzle}`);
  } catch (error) {
    element("verdict").textContent = `That cannot be read: ${messageOf(error)}.`;
    element("steps").hidden = true;
  }
}

/** @param {string} puzzle */
function openPuzzle(puzzle) {
  element("text").value = puzzle;
  return examine(puzzle);
}

element("typed").onsubmit = event => {
  event.preventDefault();
  element("solve").focus(); // so that the arrow keys step
  examine(element("text").value);
};
element("text").onkeydown = event => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  element("solve").click();
};
element("generate").onclick = async () => {
  forPuzzle.stop();
  element("verdict").textContent = "Working\u2026";
  await forPuzzle.ask({ task: "generate", grade: element("grade").value })
    .then(openPuzzle, error => { element("verdict").textContent = `That failed: ${messageOf(error)}.`; });
};

function followLink() {
  if (location.hash.length > 1) openPuzzle(location.hash.slice(1));
}
addEventListener("hashchange", followLink);
followLink();

// ---- A file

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
  return `${all.toLocaleString("en")} puzzle${all === 1 ? "" : "s"}: ` + verdicts.map(name => `${total(name).toLocaleString("en")} ${name}`).join(", ") +
    (total("wrong") ? `; ${total("wrong").toLocaleString("en")} with a wrong solution` : "") + ".";
}

/** @param {Fault} fault */
function faultItem({ line, puzzle, cause }) {
  const item = document.createElement("li");
  item.append(`Line ${line}: ${cause}. `);
  if (puzzle) item.append(Object.assign(document.createElement("a"), { href: `#${puzzle}`, textContent: "Show", onclick: () => scrollTo(0, 0) }));
  return item;
}

/** @param {File} file */
async function audit(file) {
  forFile.stop();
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
    await Promise.all(Array.from({ length: shares }, (_, share) => forFile.ask({ task: "audit", file, share, shares }, onPart)));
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
  forFile.stop();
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
