// "Test this device": the workload of `lanedoku bench`, on one thread.
import { element, make, messageOf, withCommas } from "./elements.js";
import { Solver } from "./workers.js";

const solver = new Solver();

/** @param {number[]} rates */
const median = rates => rates.sort((a, b) => a - b)[rates.length >> 1];

element("test").onclick = async () => {
  /** @type {Record<string, number[]>} */
  const rounds = {};
  Object.assign(element("test-progress"), { hidden: false, value: 0 });
  element("rates").hidden = true;
  element("score").textContent = "Solving\u2026";
  try {
    await solver.ask({ task: "benchmark" }, ({ name, rate, done }) => {
      if (rate) (rounds[name] ??= []).push(rate);
      element("test-progress").value = done;
    });
    const rates = Object.values(rounds).map(median), mean = rates.reduce((product, rate) => product * rate ** (1 / rates.length), 1);
    element("score").replaceChildren(make("strong", {}, `${withCommas(mean)} puzzles a second`),
      " on one thread, as the geometric mean of these sets. Every answer was checked.");
    element("rates").replaceChildren(...Object.keys(rounds).map((name, at) =>
      make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, withCommas(rates[at])))));
    element("rates").hidden = false;
  } catch (error) {
    element("score").textContent = `The test failed: ${messageOf(error)}.`;
  }
  solver.release();
  element("test-progress").hidden = true;
};
