// What the page's scripts share. Nothing that the user gives is ever put into the page as markup.

/** @param {string} id */
export const element = id => /** @type {HTMLInputElement & HTMLAnchorElement & HTMLDialogElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} id */
export const isPressed = id => element(id).getAttribute("aria-pressed") === "true";

/** @param {unknown} error */
export const messageOf = error => error instanceof Error ? error.message : String(error);

/** @param {number} number */
export const withCommas = number => Math.round(number).toLocaleString("en");
