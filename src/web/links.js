// A link to a puzzle ends in # and its text, and then any options: #1..4....&size=4&rules=x

/** @typedef {import("./lanedoku").Shape} Shape */

const OPTIONS = /** @type {const} */ (["size", "rules", "regions", "symbols"]);

/**
 * @param {string} text
 * @param {Shape} shape
 */
export function hashOf(text, shape) {
  const options = OPTIONS.filter(name => shape[name] && !(name === "size" && shape.size === 9))
    .map(name => `&${name}=${encodeURIComponent([shape[name]].flat().join(name === "size" ? "x" : ","))}`);
  return `#${encodeURIComponent(text)}${options.join("")}`;
}

/**
 * @param {string} hash
 * @returns {{text: string, shape: Shape}}
 */
export function readHash(hash) {
  const [text, ...options] = hash.slice(1).split(new RegExp(`&(?=(?:${OPTIONS.join("|")})=)`));
  const { size, ...shape } = Object.fromEntries(new URLSearchParams(options.join("&")));
  const sides = /** @type {any} */ (size?.split("x").map(Number));
  return { text: decodeURIComponent(text), shape: { ...shape, size: sides?.length === 1 ? sides[0] : sides } };
}

/**
 * A pasted link to this page, on whatever server, carries options that its cells alone do not show.
 * @param {string} text
 */
export const hashIn = text => text.trim().match(/^(?:https?:\/\/[^\s#]*)?(#[^\s#]{16,})$/)?.[1];
