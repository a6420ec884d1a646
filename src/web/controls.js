// The keyboard, the keypad and the buttons beside the grid.
import { focusCell, onSelect } from "./board.js";
import { element, isPressed } from "./elements.js";
import { withNote, withValue } from "./game.js";
import { game, move, redo, select, selected, showsSteps, sift, undo } from "./session.js";

/** @param {string} id */
const toggle = id => element(id).setAttribute("aria-pressed", `${!isPressed(id)}`);

/**
 * @param {number} value 0 erases
 * @param {boolean} [asNote]
 */
function enter(value, asNote = isPressed("notes")) {
  move((value && asNote && !game.isEditing ? withNote : withValue)(game, selected, value));
}

/**
 * Where values are written as numbers, the keys A to G stand for 10 to 16.
 * @param {string} key
 */
const valueOfKey = key => 1 + (game.shape.symbols === "numbers" ? [..."123456789ABCDEFG"].slice(0, game.size) : game.symbols).indexOf(key.toUpperCase());

/** @param {string} key */
function cellAfter(key) {
  const { size } = game, row = Math.floor(selected / size), column = selected % size;
  /** @type {Record<string, number[]>} */
  const places = {
    ArrowUp: [row - 1, column], ArrowDown: [row + 1, column], ArrowLeft: [row, column - 1], ArrowRight: [row, column + 1],
    Home: [row, 0], End: [row, size - 1],
  };
  return places[key]?.reduce((cell, line) => cell * size + (line + size) % size, 0);
}

/**
 * Returns what the key does, if anything.
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionOf({ key, code, shiftKey, ctrlKey, metaKey, target }) {
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  // On some keyboards the digits need Shift, and then the key is the digit itself.
  const value = valueOfKey(key), note = shiftKey && !/\d/.test(key) ? valueOfKey(code.replace("Digit", "")) || value : 0;
  if (note || value) return () => enter(note || value, !!note || isPressed("notes"));
  if (["Backspace", "Delete", "0", "."].includes(key)) return () => enter(0);
  const cell = cellAfter(key), isInGrid = target === document.body || element("cells").contains(/** @type {Node} */ (target));
  if (key === " " && isInGrid && target !== document.body) return () => game.isEditing || toggle("notes");
  return cell === undefined || (target instanceof HTMLInputElement && target.type === "radio") ? undefined : () => focusCell(cell);
}

document.addEventListener("keydown", event => {
  if (event.altKey || !(event.target instanceof Element) || event.target.closest("dialog, #more")) return;
  if (element("game").hidden) return event.key === "Escape" && showsSteps(false);
  const action = actionOf(event);
  if (action) event.preventDefault();
  action?.();
});

onSelect(select);
element("keypad").onclick = ({ target }) => target instanceof HTMLButtonElement && enter(+target.value);
element("erase").onclick = () => enter(0);
element("undo").onclick = undo;
element("redo").onclick = redo;
element("notes").onclick = () => toggle("notes");
element("candidates").onclick = () => {
  toggle("candidates");
  sift();
};
element("sift").onchange = sift;
for (const id of ["edit", "play"]) element(id).onchange = () => move({ ...game, isEditing: id === "edit" });
