// Hints, the steps and the solution. None is worked out before the user asks.
import { element, make } from "./elements.js";
import { isClassic, onlyValueIn, textOf, valuesIn, valuesOf, withValue } from "./game.js";
import { ask, game, move, select, selected, showsSteps, tell, view } from "./session.js";

const accept = make("button", { id: "accept", class: "primary" }, "Fill it in"), close = make("button", { id: "close" }, "Back to the game");
const showSteps = makeStepViewer(element("steps"), [accept, close]);
close.onclick = () => showsSteps(false);

/** @param {number} cell */
const placeOf = cell => `row ${Math.floor(cell / game.size) + 1}, column ${cell % game.size + 1}`;

/**
 * @param {number} cell
 * @param {string} detail
 */
const pointAtMistake = (cell, detail) => tell({ heading: "This entry is wrong", detail, tone: "bad", pointed: { cell, kind: "wrong" } });

/** @param {string} verdict */
const refuseHint = verdict =>
  tell({ heading: verdict === "none" ? "No solution" : "Several solutions", detail: "A hint needs a puzzle with just one.", tone: "open" });

/** @param {string} name such as "r1c2" */
const cellNamed = name => 9 * (+name[1] - 1) + +name[3] - 1;

/**
 * @param {Explanation} explanation
 * @param {boolean} isHint
 */
function present(explanation, isHint) {
  const placed = isHint ? explanation.steps[explanation.steps.length - 1]?.placements[0] : undefined;
  accept.hidden = !placed;
  accept.onclick = () => {
    if (!placed) return;
    select(cellNamed(placed.cell));
    move(withValue({ ...game, isEditing: false }, selected, placed.digit));
  };
  showSteps(explanation, isHint && !explanation.out_of_time);
  showsSteps(true);
  (explanation.steps.length > 1 ? element("next") : placed ? accept : close).focus({ preventScroll: true });
}

async function hintByLogic() {
  const hint = await ask({ task: "hint", text: textOf(game, game.clues), entries: textOf({ ...game, pencilmarks: undefined }, valuesOf(game)) });
  if (!hint) return;
  const [first] = hint.steps;
  if (hint.verdict !== "unique") refuseHint(hint.verdict);
  else if (first?.technique === "wrong-entry") pointAtMistake(cellNamed(first.pattern[0].cell), first.reason);
  else if (first || hint.out_of_time) present(hint, true);
}

// The library has no steps for other sizes and rules, so this tells a cell: if it can, one that the others force.
async function hintFromSolution() {
  const solved = await ask({ task: "solve", text: textOf(game, game.clues), shape: game.shape });
  if (!solved) return;
  if (solved.verdict !== "unique") return refuseHint(solved.verdict);
  const solution = valuesIn(game, solved.solution), values = valuesOf(game);
  const wrong = values.findIndex((value, cell) => value && value !== solution[cell]);
  if (wrong >= 0) return pointAtMistake(wrong, `The ${game.symbols[values[wrong] - 1]} in ${placeOf(wrong)} is not in the solution.`);
  const forced = values.findIndex((value, cell) => !value && onlyValueIn(view.allowed[cell]));
  const cell = forced >= 0 ? forced : values[selected] ? values.indexOf(0) : selected, symbol = game.symbols[solution[cell] - 1];
  if (cell < 0) return;
  const detail = forced >= 0 ? `The rules leave only ${symbol} for ${placeOf(cell)}.` : `The solution has ${symbol} in ${placeOf(cell)}.`;
  tell({ heading: `This cell is ${symbol}`, detail, pointed: { cell, kind: "hinted" } });
}

element("hint").onclick = () => isClassic(game) ? hintByLogic() : hintFromSolution();

element("explain").onclick = async () => {
  const explanation = await ask({ task: "explain", text: textOf(game, game.clues) });
  if (explanation) present(explanation, false);
};

element("solve").onclick = async () => {
  const solved = await ask({ task: "solve", text: textOf(game, game.clues), shape: game.shape });
  if (!solved?.solution) return;
  move({ ...game, entries: valuesIn(game, solved.solution).map((value, cell) => game.clues[cell] ? 0 : value) });
  const isUnique = solved.verdict === "unique";
  tell({ heading: isUnique ? "The solution" : "One of several solutions", detail: "Undo takes it away again.", tone: isUnique ? "good" : "open" });
};
