// The grid that takes digits. The module draws the picture; under it lies a table of cells for the pointer, the keyboard
// and screen readers, which also shows the selection, the clashes and the notes.
import { element, make } from "./elements.js";
import { valuesOf } from "./game.js";

/** @typedef {import("./game.js").Game} Game */

const CELL_SIDE = 60; // in the units of the picture

/** @type {HTMLElement[]} */
let cells = [];

/** @param {number} size */
function layOut(size) {
  cells = Array.from({ length: size * size }, (_, cell) => make("div", { role: "gridcell", "data-cell": `${cell}` }));
  const rows = Array.from({ length: size }, (_, row) => make("div", { role: "row" }, ...cells.slice(row * size, (row + 1) * size)));
  element("cells").replaceChildren(...rows);
  element("cells").style.setProperty("--across", `${Math.ceil(Math.sqrt(size))}`);
  element("cells").style.setProperty("--size", `${size}`);
  numberLines(element("board"), size);
}

/**
 * @param {string} svg
 * @param {number} size
 */
export function showPicture(svg, size) {
  if (cells.length !== size * size) layOut(size);
  element("picture").innerHTML = svg;
  const { x, width } = /** @type {SVGSVGElement} */ (element("picture").firstElementChild).viewBox.baseVal;
  element("board").style.setProperty("--margin", `${-100 * x / width}%`);
  element("board").style.setProperty("--side", `${100 * size * CELL_SIDE / width}%`);
}

/**
 * @param {Game} game
 * @param {{selected: number, pointed?: {cell: number, kind: string}, clashes: boolean[], marks: number[]}} view
 */
export function showCells(game, { selected, pointed, clashes, marks }) {
  const { size, symbols } = game, values = valuesOf(game);
  cells.forEach((view, cell) => {
    const row = Math.floor(cell / size), column = cell % size, value = values[cell], mask = value ? 0 : marks[cell];
    const small = symbols.map((symbol, at) => mask >> at & 1 ? symbol : "");
    const content = value ? `${game.clues[cell] ? "clue " : ""}${symbols[value - 1]}` : mask ? `may be ${small.filter(Boolean).join(" ")}` : "empty";
    const label = `Row ${row + 1}, column ${column + 1}: ${content}${clashes[cell] ? ", clashes" : ""}`;
    if (view.getAttribute("aria-label") !== label) view.replaceChildren(...mask ? small.map(symbol => make("span", {}, symbol)) : []);
    view.setAttribute("aria-label", label);
    view.setAttribute("aria-selected", `${cell === selected}`);
    view.tabIndex = cell === selected ? 0 : -1;
    view.className = pointed?.cell === cell ? pointed.kind : clashes[cell] ? "clash" : value && value === values[selected] ? "same"
      : row === Math.floor(selected / size) || column === selected % size ? "in-line" : "";
  });
}

/** @param {number} cell */
export const focusCell = cell => cells[cell].focus({ preventScroll: true });

/** @param {(cell: number) => void} select */
export function onSelect(select) {
  /** @param {Event} event */
  const handle = ({ target }) => {
    const cell = /** @type {Element} */ (target).closest("[data-cell]")?.getAttribute("data-cell");
    if (cell) select(+cell);
  };
  element("cells").addEventListener("pointerdown", handle);
  element("cells").addEventListener("focusin", handle);
}
