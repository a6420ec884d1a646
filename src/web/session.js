// The game in progress: its history, the selection, and what the page shows of it.
import { focusCell, showCells, showPicture } from "./board.js";
import { element, isPressed, make, messageOf } from "./elements.js";
import { gameOf, isClassic, isUntouched, survey, textOf, valuesOf } from "./game.js";
import { hashOf } from "./links.js";
import { loadModule } from "./module.js";
import { describeGame, describeRules } from "./wording.js";
import { Solver } from "./workers.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./wording.js").Status} Status
 * @typedef {Status & {pointed?: {cell: number, kind: string}}} Notice stands in place of the verdict until the next move
 */

export const module = await loadModule().catch(error => {
  showStatus({ heading: "The solver could not be loaded", detail: messageOf(error), tone: "bad" });
  throw error;
});

// The first two follow the grid as it changes. The last does what the user asks for, and any move ends its work.
const judge = new Solver(), sifter = new Solver(), assistant = new Solver();

/** @type {Game[]} */
const past = [];
/** @type {Game[]} */
const future = [];
export let game = gameOf(module, ".".repeat(81), {});
export let selected = 0;
export let view = survey(module, game);

/** @type {import("./wording.js").Judgement | undefined} */
let judgement;
let judged = "";
/** @type {Notice | undefined} */
let notice;
/**
 * The digits that each cell has in some solution, once they are asked for and found.
 * @type {number[] | undefined}
 */
let possible;

/** @param {Status} status */
function showStatus({ heading, detail = "", tone }) {
  element("status").className = tone ?? "";
  // A screen reader repeats a text that is set again.
  for (const [id, text] of [["verdict", heading], ["detail", detail]]) if (element(id).textContent !== text) element(id).textContent = text;
}

function showKeypad() {
  const values = valuesOf(game), keypad = element("keypad");
  if (keypad.textContent !== game.symbols.join(""))
    keypad.replaceChildren(...game.symbols.map((symbol, at) => make("button", { value: `${at + 1}` }, symbol)));
  keypad.dataset.size = `${game.size}`;
  [...keypad.children].forEach((key, at) => key.classList.toggle("used-up", values.filter(value => value === at + 1).length >= game.size));
}

export function show() {
  const shown = isPressed("candidates") ? possible ?? view.allowed : game.variant ? undefined : game.pencilmarks;
  element("board").classList.toggle("variant", !!game.variant);
  element("sifting").hidden = !isPressed("candidates");
  const marks = game.notes.map((notes, cell) => notes || (shown?.[cell] ?? 0));
  showCells(game, { selected, pointed: notice?.pointed, clashes: view.clashes, marks });
  showStatus(notice ?? describeGame(game, view.clashes, judgement));
  showKeypad();
  element("rules").textContent = describeRules(view);
  element(game.isEditing ? "edit" : "play").checked = true;
  element("mode").hidden = !!(game.pencilmarks || game.variant);
  element("notes").disabled = game.isEditing;
  element("undo").disabled = !past.length;
  element("redo").disabled = !future.length;
  element("explain").disabled = !isClassic(game);
  element("explain").textContent = judgement && judgement.verdict !== "unique" && game.clues.some(Boolean) ? "Why?" : "Steps";
}

/** @param {Notice | undefined} next */
export function tell(next) {
  notice = next;
  if (next?.pointed) selected = next.pointed.cell;
  show();
}

/** @param {unknown} error */
const tellOfFailure = error => tell({ heading: "The search failed", detail: messageOf(error), tone: "bad" });

function examine() {
  const { shape } = game, clues = textOf(game, game.clues), key = hashOf(clues, shape);
  if (key === judged && judgement && judgement.verdict !== "multiple") return;
  if (key !== judged) judgement = undefined;
  judged = key;
  /** @param {typeof judgement} found */
  const accept = found => {
    judgement = found;
    show();
  };
  judge.ask({ task: "examine", clues, grid: textOf(game, valuesOf(game)), shape, isClassic: isClassic(game) }, accept)
    .then(accept, tellOfFailure);
}

/** Looks for the candidates that some solution has, if only those are to be shown. */
export function sift() {
  possible = undefined;
  sifter.stop();
  element("sifting").ariaBusy = `${isPressed("candidates") && element("sift").checked}`;
  if (element("sifting").ariaBusy === "true")
    sifter.ask({ task: "candidates", text: textOf(game, valuesOf(game)), shape: game.shape }).then(masks => {
      possible = masks ?? game.clues.map(() => 0);
      element("sifting").ariaBusy = "false";
      show();
    }, tellOfFailure);
  show();
}

/** @param {boolean} areShown */
export function showsSteps(areShown) {
  const hasChanged = element("steps").hidden === areShown;
  element("steps").hidden = !areShown;
  element("game").hidden = areShown;
  if (hasChanged && !areShown) focusCell(selected);
}

// Browsers limit how often a page may change its address.
let saving = 0;

/** The address holds the puzzle, and the browser's history the rest, so that a reload loses nothing. */
export function save() {
  clearTimeout(saving);
  history.replaceState({ version: 1, game }, "", isUntouched(game) ? location.pathname + location.search : judged);
}

export const cancelSaving = () => clearTimeout(saving);

/** @param {Game} next */
export function resume(next) {
  const hadFocus = element("cells").contains(document.activeElement);
  if (next.size !== game.size) selected = 0;
  game = next;
  notice = undefined;
  assistant.stop();
  view = survey(module, game);
  showPicture(view.svg, game.size);
  examine();
  sift();
  showsSteps(false);
  if (hadFocus) focusCell(selected);
  clearTimeout(saving);
  saving = setTimeout(save, 300);
}

/** @param {Game} next */
export function move(next) {
  if (next === game) return;
  // Undoing every move should leave the first puzzle that was opened, and not an empty grid.
  if (past.length || !isUntouched(game) || next.shape === game.shape) past.push(game);
  future.length = 0;
  resume(next);
}

/**
 * @param {Game[]} from
 * @param {Game[]} to
 */
function travel(from, to) {
  const next = from.pop();
  if (!next) return;
  to.push(game);
  resume(next);
}
export const undo = () => travel(past, future), redo = () => travel(future, past);

/** @param {number} cell */
export function select(cell) {
  selected = cell;
  show();
}

/**
 * Returns the worker's answer, or tells of its failure and returns nothing.
 * @param {object} request
 * @param {string} [failure]
 */
export function ask(request, failure = "That failed") {
  tell({ heading: "Working\u2026" });
  return assistant.ask(request).then(answer => {
    tell(undefined);
    return answer;
  }, error => tell({ heading: failure, detail: messageOf(error), tone: "bad" }));
}
