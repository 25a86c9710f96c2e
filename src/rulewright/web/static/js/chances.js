// A forecast in figures: the chance of success, and of putting each target down.

import { h } from "./dom.js";
import { bar } from "./health.js";

export function chance({ success, veiled, slow }) {
  if (veiled) return h("span", { class: "chance unknown" }, "chance unknown");
  if (slow) return h("span", { class: "chance unknown" }, "ask with “odds”");
  if (!success) return null;
  return h(
    "span",
    { class: "chance" },
    h("b", {}, success.percent),
    " ",
    h("small", {}, success.exact),
    bar(success.share),
  );
}

export function downs({ down = {}, target }) {
  const parts = Object.entries(down).map(
    ([name, { percent }]) => `${name === target ? "" : `${name} `}down ${percent}`,
  );
  return parts.length > 0 && h("small", { class: "downs" }, parts.join(", "));
}
