// Shows an explanation one step at a time, for `explain --html` and for the web page. The pictures come ready drawn from
// src/draw. All other text goes into the page as text.
"use strict";

/**
 * @typedef {{cell: string, digit: number}} Candidate
 * @typedef {{step: number, level: number, technique: string, rating: ?string, reason: string, name?: string,
 *   placements: Candidate[], eliminations: Candidate[], pattern: Candidate[], houses: string[],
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

/** @param {string} technique such as "xy-wing" or "naked-pair" */
const nameOfTechnique = technique => technique.replace(/-(box|line)$/, " in a $1").replace(/(?<!\b[xyz]+)-/g, " ");

/**
 * Says what the step finds, for a reader who knows no technique by name.
 * @param {Step} step
 */
function headingOf({ technique, placements, eliminations, pattern, houses }) {
  const { cell, digit } = placements[0] ?? eliminations[0] ?? pattern[0] ?? {};
  const many = /pair|x-wing/.test(technique) ? "two" : /triple|swordfish/.test(technique) ? "three" : "four";
  /** @type {[RegExp, string][]} */
  const headings = [
    [/^last-cell/, `One cell is left in ${houses[0]}`],
    [/^hidden-single/, `Only one place for ${digit} in ${houses[0]}`],
    [/^naked-single/, `Only one digit fits ${cell}`],
    [/^direct-/, `Only one place is left for ${digit}`],
    [/^pointing/, `The ${digit} of ${houses[1]} must lie in ${houses[0]}`],
    [/^claiming/, `The ${digit} of ${houses[0]} must lie in ${houses[1]}`],
    [/^naked-/, `These ${many} cells use up ${many} digits`],
    [/^hidden-/, `These ${many} digits need the same ${many} cells`],
    [/^x-wing|fish$/, `These ${many} lines take the ${digit}s of ${many} others`],
    [/-wing$/, `One of these cells must be ${digit}`],
    [/^unique-|grave$/, "The puzzle cannot have two solutions"],
    [/^aligned-/, `No way to fill these cells has ${digit} in ${cell}`],
    [/^assumption/, `Try ${digit} in ${cell}`],
    [/^contradiction/, "That leads to a dead end"],
    [/^refutation/, `So ${cell} is not ${digit}`],
    [/^wrong-entry/, "This entry is wrong"],
  ];
  return headings.find(([form]) => form.test(technique))?.[1] ?? `A chain shows that ${cell} is ${placements.length ? "" : "not "}${digit}`;
}

/** @param {Step} step */
function outcomeOf({ placements, eliminations }) {
  const digits = [...new Set(eliminations.map(({ digit }) => digit))].sort();
  const removals = digits.map(digit => `${digit} from ${eliminations.filter(one => one.digit === digit).map(({ cell }) => cell).join(", ")}`);
  return [...placements.map(({ cell, digit }) => `Place ${digit} in ${cell}.`), ...digits.length ? [`Remove ${removals.join("; ")}.`] : []].join(" ");
}

/**
 * Numbers the rows and the columns, as the steps name a cell by them.
 * @param {HTMLElement} frame
 * @param {number} size
 */
function numberLines(frame, size) {
  const numbers = Array.from({ length: size }, (_, line) => `<span>${line + 1}</span>`).join("");
  for (const old of frame.querySelectorAll(".numbers")) old.remove();
  for (const kind of ["rows", "columns"])
    frame.querySelector(".square")?.insertAdjacentHTML("beforeend", `<div class="numbers of-${kind}" aria-hidden="true">${numbers}</div>`);
}

/**
 * Fills `root` with the grid and its controls.
 * @param {HTMLElement} root
 * @param {HTMLElement[]} actions further buttons
 * @returns {(puzzle: Explanation, isHint?: boolean) => void} shows a puzzle from its first step; a hint has no ending
 */
function makeStepViewer(root, actions = []) {
  root.classList.add("steps", "split");
  root.innerHTML = `
    <div class="frame"><div class="square"><div id="grid" class="picture" role="img" aria-label="The grid at this step"></div></div></div>
    <div class="panel">
      <div id="actions"></div>
      <div id="controls">
        <button id="first">First</button> <button id="back">&larr; Back</button>
        <button id="next">Next &rarr;</button> <button id="last">Last</button>
        <input id="slider" type="range" min="0" aria-label="Step">
      </div>
      <div id="account" role="region" aria-label="Explanation" tabindex="0">
        <div aria-live="polite"><h2 id="title"><small id="place"></small><span id="heading"></span></h2><p id="reason"></p><p id="outcome"></p></div>
        <ol id="links"></ol>
        <p id="notation"></p>
        <p id="chain-key" class="legend">A solid arrow is a strong link, and makes a candidate <span class="key true">true</span>.
          A dashed one is a weak link, and a dotted one a pattern or an inner chain.</p>
        <p id="step-key" class="legend"><span class="key lit">where</span> <span class="key">why</span>
          <span class="key placed">placed</span> <span class="key removed">removed</span></p>
      </div>
    </div>`;
  /** @param {string} id */
  const part = id => /** @type {HTMLInputElement} */ (root.querySelector(`#${id}`));
  /** @type {Explanation} */
  let puzzle = { record: 0, verdict: "", steps: [] };
  let position = 0, last = 0, isHint = false;
  part("actions").append(...actions);
  numberLines(root, 9);

  /** @param {number} wanted */
  function show(wanted) {
    const count = puzzle.steps.length;
    position = Math.max(0, Math.min(last, wanted));
    const step = puzzle.steps[position];
    const [heading, reason] = !step ? describeEnding(puzzle)
      : [headingOf(step), step.reason + (step.level ? ` (Under ${step.level} assumption${step.level > 1 ? "s" : ""}.)` : "")];
    const place = !isHint ? `Step ${position + 1} of ${count}` : count > 1 ? `Hint, step ${position + 1} of ${count}` : "Hint";
    part("grid").innerHTML = (step ?? puzzle).svg ?? "";
    part("place").textContent = step ? `${place}: ${step.name ?? nameOfTechnique(step.technique)}${step.rating ? ` (${step.rating})` : ""} ` : "";
    part("heading").textContent = heading;
    part("reason").textContent = reason;
    part("outcome").textContent = step ? outcomeOf(step) : "";
    part("account").scrollTop = 0;
    part("notation").textContent = step?.notation ?? "";
    part("links").replaceChildren(...(step?.links ?? []).map(link => {
      const item = document.createElement("li");
      item.textContent = link.reason;
      item.style.marginLeft = `${link.level}em`;
      return item;
    }));
    part("chain-key").hidden = !step?.links;
    part("step-key").hidden = !step;
    part("controls").hidden = !last;
    Object.assign(part("slider"), { max: last, value: position });
    part("first").disabled = part("back").disabled = position === 0;
    part("next").disabled = part("last").disabled = position === last;
  }

  const moves = { first: () => 0, back: () => position - 1, next: () => position + 1, last: () => Infinity };
  /** @type {Record<string, () => number>} */
  const keys = { Home: moves.first, ArrowLeft: moves.back, ArrowRight: moves.next, End: moves.last };
  for (const [id, move] of Object.entries(moves)) part(id).onclick = () => show(move());
  part("slider").oninput = () => show(+part("slider").value);
  document.addEventListener("keydown", event => {
    const isTyping = event.target instanceof Element && event.target.closest("dialog, select");
    if (!keys[event.key] || event.altKey || event.metaKey || isTyping || root.hidden) return;
    event.preventDefault();
    show(keys[event.key]());
  });
  return (next, asHint = false) => {
    puzzle = next;
    isHint = asHint;
    last = puzzle.steps.length - (isHint ? 1 : 0);
    show(0);
  };
}
