// The one dialog in which every tool opens.

import { button, byId, fill, h } from "../dom.js";
import { watch } from "../store.js";

const dialog = byId("panel");
let redraw = null;

export const closePanel = () => dialog.close();

/** `onChange` is called now, and again whenever the table changes while the panel is open. */
export function openPanel(title, contents, onChange = null) {
  redraw = onChange;
  fill(
    dialog,
    h(
      "header",
      {},
      h("h2", { id: "panel-title" }, title),
      button("Close", closePanel, { class: "quiet" }),
      h("p", { class: "problem", role: "alert" }),
    ),
    h("div", { class: "body" }, contents),
  );
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("[autofocus]")?.focus();
  redraw?.();
}

export const section = (title, ...contents) => h("section", {}, h("h3", {}, title), contents);

export const pairs = (rows) =>
  h(
    "dl",
    {},
    rows.map(([label, text]) => h("div", {}, h("dt", {}, label), h("dd", {}, text))),
  );

watch(["combatants", "seating", "play", "scene", "map", "log"], () => dialog.open && redraw?.());
