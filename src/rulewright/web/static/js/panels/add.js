// Bringing creatures and characters into the scene.

import { get } from "../api.js";
import { quote, send } from "../commands.js";
import { button, check, field, fill, form, h } from "../dom.js";
import { trying } from "../notices.js";
import { table } from "../store.js";
import { showBuilder } from "./builder.js";
import { closePanel, openPanel, section } from "./panel.js";

async function add({ sheet, count, side, name, at, hidden, dormant }) {
  const parts = [
    `add ${quote(sheet)}`,
    count > 1 && `count ${count}`,
    side && `side ${quote(side)}`,
    name && `as ${quote(name)}`,
    at && `at ${at}`,
    hidden && "hidden",
    dormant && "dormant",
  ];
  if (await send(parts.filter(Boolean).join(" "))) closePanel();
}

export function showAdd() {
  const offers = h("div", { class: "stack" });
  const details = form(
    add,
    field("Creature, or a sheet's file", { name: "sheet", required: true }),
    field("How many", { name: "count", type: "number", min: 1, value: 1 }),
    field("Name", { name: "name", placeholder: "Its own" }),
    field("Side", { name: "side", placeholder: "The usual" }),
    table.map && field("Cell", { name: "at", placeholder: "3,4", value: table.cursor?.join() }),
    check("Hidden", { name: "hidden" }),
    check("Dormant", { name: "dormant" }),
    h("button", { class: "primary" }, "Add to the scene"),
  );
  const chips = (sheets) =>
    h(
      "div",
      { class: "chips" },
      sheets.map(({ name }) =>
        button(name, () => {
          details.elements.sheet.value = name;
          details.elements.count.focus();
        }),
      ),
    );
  openPanel("Add someone", [offers, details]);
  trying(async () => {
    const sheets = await get("bestiary");
    const ready = chips(sheets.filter((each) => each.role === "player"));
    ready.append(button("Build a new one…", showBuilder, { class: "quiet" }));
    fill(
      offers,
      section("Creatures", chips(sheets.filter((each) => each.role !== "player"))),
      section("Characters", ready),
    );
  });
}
