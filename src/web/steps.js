// Shows an explanation one step at a time, for `explain --html` and for the web page. The pictures come ready drawn from
// src/draw. All other text goes into the page as text.
"use strict";

/**
 * @typedef {{cell: string, digit: number}} Candidate
 * @typedef {{step: number, level: number, technique: string, rating: ?string, reason: string, name?: string,
 *   notation?: string, links?: {level: number, reason: string}[], svg: string}} Step
 * @typedef {{record: number, verdict: string, solution?: string, deciding_clues?: Candidate[], conflict?: Candidate[],
 *   empty_cell?: string, out_of_time?: boolean, svg?: string, steps: Step[]}} Explanation
 */

/**
 * @param {string} text JSON Lines, with pictures
 * @returns {Explanation[]}
 */
function readExplanations(text) {
  /** @type {Explanation[]} */
  const puzzles = [];
  for (const entry of text.split("\n").filter(Boolean).map(line => JSON.parse(line))) {
    if (entry.step) puzzles[puzzles.length - 1].steps.push(entry);
    else if (entry.verdict) puzzles.push({ ...entry, steps: [] });
    else Object.assign(puzzles[puzzles.length - 1], entry);
  }
  return puzzles;
}

/**
 * What stands after the last step.
 * @param {Explanation} puzzle
 * @returns {[title: string, reason: string]}
 */
function describeEnding(puzzle) {
  /** @param {Candidate[]} items */
  const listed = items => items.map((item, at) =>
    items[at - 1]?.cell === item.cell ? ` or ${item.digit}` : `${at ? ", " : ""}${item.cell} = ${item.digit}`).join("");
  if (puzzle.out_of_time) return ["The time limit ran out", ""];
  if (puzzle.deciding_clues)
    return ["Several solutions", "They share the filled cells, and differ in the marked ones. " + (puzzle.deciding_clues.length
      ? `Any one of these clues makes it unique: ${listed(puzzle.deciding_clues)}.` : "No single clue makes it unique.")];
  if (puzzle.conflict)
    return ["No solution", puzzle.empty_cell
      ? `${puzzle.empty_cell} has no candidate.` : `These contradict one another: ${listed(puzzle.conflict)}.`];
  if (puzzle.verdict !== "unique") return ["Not a readable puzzle", ""];
  return [puzzle.solution ? "Solved" : "After the hint", ""];
}

/**
 * Fills `root` with the grid and its controls.
 * @param {HTMLElement} root
 * @returns {(puzzle: Explanation) => void} shows a puzzle from its first step
 */
function makeStepViewer(root) {
  root.classList.add("steps");
  root.innerHTML = `
    <div id="grid" role="img" aria-label="The grid"></div>
    <aside>
      <div id="controls">
        <button id="first">First</button> <button id="back">&larr; Back</button>
        <button id="next">Next &rarr;</button> <button id="last">Last</button>
        <input id="slider" type="range" min="0" aria-label="Step">
      </div>
      <div aria-live="polite"><h2 id="title"></h2><p id="reason"></p></div>
      <p id="notation"></p>
      <ol id="links"></ol>
      <p id="chain-key">In a chain, a solid arrow is a strong link and makes a candidate <span class="key true">true</span>.
        A dashed one is a weak link, and a dotted one a pattern or an inner chain.</p>
      <p id="step-key"><span class="key">reason</span> <span class="key placed">placed</span>
        <span class="key removed">removed</span><br>The arrow keys, Home and End step too.</p>
    </aside>`;
  /** @param {string} id */
  const part = id => /** @type {HTMLInputElement} */ (root.querySelector(`#${id}`));
  /** @type {Explanation} */
  let puzzle = { record: 0, verdict: "", steps: [] };
  let position = 0;

  /** @param {number} wanted */
  function show(wanted) {
    const count = puzzle.steps.length;
    position = Math.max(0, Math.min(count, wanted));
    const step = puzzle.steps[position];
    const [title, reason] = !step ? describeEnding(puzzle) : [
      `Step ${step.step} of ${count}: ${step.name ?? step.technique.replace(/(?<!\b[xyz]+)-/g, " ")}${step.rating ? ` (${step.rating})` : ""}`,
      step.reason + (step.level ? ` (Under ${step.level} assumption${step.level > 1 ? "s" : ""}.)` : "")];
    part("grid").innerHTML = (step ?? puzzle).svg ?? "";
    part("title").textContent = title;
    part("reason").textContent = reason;
    part("notation").textContent = step?.notation ?? "";
    part("links").replaceChildren(...(step?.links ?? []).map(link => {
      const item = document.createElement("li");
      item.textContent = link.reason;
      item.style.marginLeft = `${link.level}em`;
      return item;
    }));
    part("chain-key").hidden = !step?.links;
    part("controls").hidden = part("step-key").hidden = !count;
    Object.assign(part("slider"), { max: count, value: position });
    part("first").disabled = part("back").disabled = position === 0;
    part("next").disabled = part("last").disabled = position === count;
  }

  const moves = { first: () => 0, back: () => position - 1, next: () => position + 1, last: () => Infinity };
  /** @type {Record<string, () => number>} */
  const keys = { Home: moves.first, ArrowLeft: moves.back, ArrowRight: moves.next, End: moves.last };
  for (const [id, move] of Object.entries(moves)) part(id).onclick = () => show(move());
  part("slider").oninput = () => show(+part("slider").value);
  document.addEventListener("keydown", event => {
    const isTyping = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLSelectElement;
    if (!keys[event.key] || event.altKey || event.metaKey || isTyping || root.hidden) return;
    event.preventDefault();
    show(keys[event.key]());
  });
  return next => {
    puzzle = next;
    show(0);
  };
}
