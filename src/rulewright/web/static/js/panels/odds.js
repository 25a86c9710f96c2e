// Any dice: a chart of their exact odds, or a roll for the table.

import { get, isGm } from "../api.js";
import { send } from "../commands.js";
import { field, fill, form, h } from "../dom.js";
import { bar } from "../health.js";
import { trying } from "../notices.js";
import { closePanel, openPanel } from "./panel.js";

let last = "2d6";

/** A table whose last column is a bar, which only repeats a figure. */
export function figures(headings, rows) {
  const row = ([label, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      cells.map((cell) => h("td", {}, cell)),
    );
  return h(
    "table",
    { class: "figures" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((each) => h("th", { scope: "col" }, each)),
        h("td"),
      ),
    ),
    h("tbody", {}, rows.map(row)),
  );
}

export function showOdds() {
  const chart = h("div", { class: "stack" });
  const draw = (expression) =>
    trying(async () => {
      fill(chart, h("p", { class: "hint" }, "Working it out…"));
      const { reading, summary, rows } = await get("odds", { expression }).finally(() =>
        fill(chart),
      );
      const tallest = Math.max(...rows.map((each) => each.share));
      const row = (each) => [each.label, each.chance, each.at_least, bar(each.share / tallest)];
      fill(
        chart,
        h("p", { role: "status" }, `That is ${reading}. ${summary.join(" ")}`),
        figures(["Total", "Chance", "At least"], rows.map(row)),
      );
    });
  const act = async ({ dice }, command) => {
    last = dice;
    if (!command) draw(dice);
    else if (await send(`${command} ${dice}`)) closePanel();
  };
  openPanel("Dice", [
    form(
      act,
      field("Dice, such as 4d6kh3 or 1d20+5 >= 15", { name: "dice", value: last, required: true }),
      h("button", { class: "primary", value: "" }, "Chart"),
      h("button", { value: "roll" }, "Roll"),
      isGm && h("button", { value: "secret roll" }, "Roll in secret"),
    ),
    chart,
  ]);
  draw(last);
}
