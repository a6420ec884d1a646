// What the page says about a game: a heading, a line below it, and a tone for their colour.
import { valuesOf } from "./game.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./lanedoku").Verdict} Verdict
 * @typedef {{verdict: Verdict, withEntries?: Verdict, rated?: import("./lanedoku").Rated}} Judgement
 * @typedef {{heading: string, detail?: string, tone?: "good" | "bad" | "open"}} Status
 */

/** @type {Record<string, string>} */
const SOLUTIONS = { none: "No solution", unique: "One solution", multiple: "Several solutions" };

/** @type {Record<string, string>} */
const RULES = {
  x: "Both diagonals hold every digit.",
  windoku: "Each shaded window holds every digit.",
  disjoint: "Cells in the same place of each box differ.",
  "anti-knight": "Cells a knight's move apart differ.",
  "anti-king": "Cells that touch at a corner differ.",
  latin: "There are no boxes.",
};

/** @param {{rules: string, captions: string}} view */
export const describeRules = ({ rules, captions }) => [...rules.split(",").map(rule => RULES[rule] ?? ""), captions].join(" ").trim();

/** @param {import("./lanedoku").Rated} rated */
function describeRating({ rating, grade, technique }) {
  if (rating === Infinity) return "Extreme, and past the end of the scale.";
  return rating ? `Rating ${rating.toFixed(1)}, ${grade}. Hardest step: ${nameOfTechnique(technique ?? "")}.` : "";
}

/**
 * A proper puzzle's entries are judged only by their clashes, since anything more would be a hint.
 * @param {Game} game
 * @param {boolean[]} clashes
 * @param {Judgement} [judgement]
 * @returns {Status}
 */
export function describeGame(game, clashes, judgement) {
  const open = valuesOf(game).filter(value => !value).length, clues = game.clues.filter(Boolean).length;
  if (game.isEditing && !clues) return { heading: "Enter a puzzle", detail: "Type its clues, paste it, or have one made." };
  if (!open && !clashes.includes(true) && clues < game.clues.length) return { heading: "Solved", detail: "Every digit is right.", tone: "good" };
  if (!judgement) return { heading: "Searching\u2026" };
  const { verdict, withEntries, rated } = judgement, heading = SOLUTIONS[verdict] ?? verdict;
  if (clashes.includes(true)) return { heading: verdict === "none" ? heading : "Some digits clash", detail: "The marked digits break a rule.", tone: "bad" };
  if (verdict === "none") return { heading, detail: "The clues contradict one another.", tone: "bad" };
  if (withEntries) return { heading, detail: `With your entries: ${SOLUTIONS[withEntries].toLowerCase()}.`, tone: "open" };
  if (verdict === "multiple" && game.variant) return { heading, detail: "Its rules and clues leave a choice.", tone: "open" };
  if (verdict === "multiple") return { heading, detail: `It has ${clues} clue${clues === 1 ? "" : "s"}, and needs more.`, tone: "open" };
  return { heading, detail: rated ? describeRating(rated) : `${open} cell${open === 1 ? "" : "s"} to fill.`, tone: "good" };
}
