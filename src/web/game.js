// A puzzle and a player's work on it. It never changes: each move gives a new Game, so a list of them is an undo history.

/**
 * @typedef {import("./lanedoku").Shape} Shape
 * @typedef {import("./module.js").Module} Module
 * @typedef {object} Game
 * @property {Shape} shape
 * @property {number} size
 * @property {string[]} symbols of the values from 1 on
 * @property {string} [variant] its constraint text, where it has cages, lines or dots
 * @property {number[]} [pencilmarks] masks that limit the cells, where the puzzle came so
 * @property {number[]} clues 0 for a blank, here and in `entries`
 * @property {number[]} entries
 * @property {number[]} notes masks, in which bit 0 is the value 1
 * @property {boolean} isEditing whether digits go in as clues
 */

/** @param {number} value */
export const bitOf = value => value && 1 << value - 1;

/** @param {number} mask */
export const onlyValueIn = mask => mask & mask - 1 ? 0 : 32 - Math.clz32(mask);

/**
 * @param {Module} module
 * @param {string} text
 * @param {Shape} shape
 * @returns {Game}
 */
export function gameOf(module, text, shape) {
  module.settle(shape);
  const [problem, series, variant, ...fields] = module.call("read_board", [text]);
  if (problem) throw new Error(problem);
  if (variant && !variant.startsWith(".")) throw new Error("the page takes only rules that constraint text can hold");
  const masks = fields.map(Number), size = Math.sqrt(masks.length), clues = masks.map(onlyValueIn), blanks = masks.map(() => 0);
  const symbols = Array.from({ length: size }, (_, at) => series[at] ?? `${at + 1}`);
  const hasPencilmarks = masks.some((mask, cell) => !clues[cell] && mask !== 2 ** size - 1);
  // An edited puzzle may no longer show which symbols it uses.
  const named = !series ? "numbers" : series[0] === "0" ? "0-9A-F" : series[0] === "A" ? "A-P" : size > 9 ? "1-9A-G" : undefined;
  return {
    // A variant's text has all its rules.
    shape: variant ? {} : { ...shape, symbols: named }, size, symbols, variant: variant || undefined, pencilmarks: hasPencilmarks ? masks : undefined,
    clues, entries: blanks, notes: blanks, isEditing: !variant && !hasPencilmarks && !clues.some(Boolean),
  };
}

/** @param {Game} game */
export const valuesOf = game => game.clues.map((clue, cell) => clue || game.entries[cell]);

/** @param {Game} game */
export const isClassic = ({ size, shape, variant }) => size === 9 && !variant && !shape.rules?.length && !shape.regions && !shape.symbols;

/** @param {Game} game */
export const isUntouched = game => isClassic(game) && game.isEditing && !valuesOf(game).some(Boolean);

/**
 * The puzzle with these values as its clues.
 * @param {Game} game
 * @param {number[]} values
 */
export function textOf({ size, symbols, variant, pencilmarks, shape, clues }, values) {
  const nameOf = (/** @type {number} */ cell) => `R${(1 + Math.floor(cell / size)).toString(17)}C${(1 + cell % size).toString(17)}`;
  if (variant) return variant + values.map((value, cell) => value && !clues[cell] ? `.~${nameOf(cell)}_${value}` : "").join("");
  if (!pencilmarks) return values.map(value => symbols[value - 1] ?? ".").join(shape.symbols === "numbers" ? " " : "");
  return pencilmarks.flatMap((mask, cell) => symbols.map((symbol, at) => (mask & (bitOf(values[cell]) || mask)) >> at & 1 ? symbol : ".")).join("");
}

/**
 * @param {Game} game
 * @param {string} line a solution, as the module writes it
 */
export const valuesIn = ({ symbols }, line) => line.split(line.includes(" ") ? " " : "").map(symbol => symbols.indexOf(symbol) + 1);

/**
 * @param {number[]} list
 * @param {number} cell
 * @param {number} value
 */
const changed = (list, cell, value) => list.map((old, at) => at === cell ? value : old);

/**
 * A value of 0 empties the cell, and then clears its notes. A move that changes nothing gives the same Game.
 * @param {Game} game
 * @param {number} cell
 * @param {number} value
 * @returns {Game}
 */
export function withValue(game, cell, value) {
  const { clues, entries, notes } = game;
  if (game.isEditing)
    return clues[cell] === value && !entries[cell] ? game : { ...game, clues: changed(clues, cell, value), entries: changed(entries, cell, 0) };
  if (clues[cell]) return game;
  if (entries[cell] !== value) return { ...game, entries: changed(entries, cell, value) };
  return !value && notes[cell] ? { ...game, notes: changed(notes, cell, 0) } : game;
}

/**
 * Adds the note, or takes it away.
 * @param {Game} game
 * @param {number} cell
 * @param {number} value
 * @returns {Game}
 */
export const withNote = (game, cell, value) =>
  valuesOf(game)[cell] ? game : { ...game, notes: changed(game.notes, cell, game.notes[cell] ^ bitOf(value)) };

/**
 * `allowed` has for each cell the digits that the other cells allow it.
 * @param {Module} module
 * @param {Game} game
 */
export function survey(module, game) {
  const letters = (/** @type {number[]} */ values) => String.fromCharCode(...values.map(value => 97 + value));
  module.settle(game.shape);
  const [svg, rules, captions] = module.call("draw_board", [textOf(game, game.clues), letters(game.clues), letters(game.entries)]);
  const [, , masks] = module.call("candidates", [textOf(game, valuesOf(game))], 1, true), allowed = masks.split(",").map(Number);
  return { svg, rules, captions, allowed, clashes: valuesOf(game).map((value, cell) => !!value && !allowed[cell]) };
}
