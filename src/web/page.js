// The web page starts here. This file opens, makes and shares puzzles, and its imports do the rest.
import "./audit.js";
import "./controls.js";
import "./device.js";
import "./help.js";
import { focusCell } from "./board.js";
import { element, messageOf } from "./elements.js";
import { gameOf } from "./game.js";
import { hashIn, readHash } from "./links.js";
import { ask, cancelSaving, game, module, move, resume, save, selected, tell } from "./session.js";

/** @typedef {import("./lanedoku").Shape} Shape */

const UNREADABLE = "That cannot be read";

/**
 * @param {string} text
 * @param {Shape} shape
 */
function start(text, shape) {
  move(gameOf(module, text, shape));
  save();
  focusCell(selected);
}

/**
 * @param {string} pasted
 * @param {Shape} [shape]
 */
async function open(pasted, shape = {}) {
  try {
    const hash = hashIn(pasted), found = await ask({ task: "open", ...hash ? readHash(hash) : { text: pasted, shape } }, UNREADABLE);
    if (!found) return;
    start(found.text, found.shape);
    if (found.others) tell({ heading: `The first of ${found.others + 1} puzzles`, detail: "To check them all, give them as a file below." });
  } catch (error) {
    tell({ heading: UNREADABLE, detail: messageOf(error), tone: "bad" });
  }
}

document.addEventListener("paste", event => {
  const text = event.clipboardData?.getData("text");
  if (text && !document.querySelector("dialog[open]")) open(text);
});

element("open").onclick = () => element("opening").showModal();
element("typed").onsubmit = ({ submitter }) => {
  const rules = new FormData(/** @type {any} */ (element("typed"))).getAll("rules").join(",");
  if (submitter?.id === "read") open(element("text").value, { rules: rules || undefined, regions: element("regions").value.trim() || undefined });
};
element("text").onkeydown = event => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  element("read").click();
};

/** @type {Record<string, import("./lanedoku").Recipe>} */
const KINDS = { 4: { size: 4 }, 6: { size: 6, clues: [12, 16] }, 16: { size: 16, clues: [120, 130] }, killer: { rules: "killer", symmetry: undefined } };

element("make").onclick = () => element("making").showModal();
element("kinds").onsubmit = async ({ submitter }) => {
  const kind = /** @type {any} */ (submitter).value;
  if (kind === "empty") start(".".repeat(81), {});
  if (kind === "empty" || !kind) return;
  const recipe = KINDS[kind] ?? { grade: kind }, puzzle = await ask({ task: "generate", recipe: { symmetry: "rotate180", ...recipe } });
  if (puzzle) start(puzzle, { size: recipe.size, symbols: recipe.size === 16 ? "1-9A-G" : undefined });
};

element("share").onclick = async () => {
  save();
  try {
    await navigator.clipboard.writeText(location.href);
    tell({ heading: "The link is copied", detail: "It holds the puzzle, without your entries." });
  } catch {
    tell({ heading: "Copy this page's address", detail: "It holds the puzzle, without your entries." });
  }
};

function followAddress() {
  const hash = location.hash, saved = history.state?.version === 1 ? history.state.game : undefined;
  resume(saved ?? game);
  cancelSaving();
  if (!saved && hash.length > 1) open(hash);
}
addEventListener("hashchange", followAddress);
followAddress();
