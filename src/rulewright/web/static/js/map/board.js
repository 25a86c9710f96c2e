// The map in layers: the ground, what the chosen action reaches, the tokens and the cursor.

import "./input.js";
import "./tools.js";
import "./zoom.js";
import { byId, fill, svg } from "../dom.js";
import { named, table, watch } from "../store.js";
import { markAt, sizeOf } from "./geometry.js";
import { ground, patch } from "./ground.js";
import { isPainting } from "./picking.js";
import { tokens } from "./tokens.js";

const board = byId("board");

function layer(keys, draw) {
  const group = svg("g", { "aria-hidden": true });
  board.append(group);
  watch(["map", ...keys], () => fill(group, table.map && draw(table.map)));
}

watch(["map", "tool"], () => {
  byId("map").hidden = !table.map;
  document.body.classList.toggle("mapped", Boolean(table.map));
  board.classList.toggle("painting", isPainting());
  if (table.map) board.setAttribute("viewBox", `0 0 ${sizeOf(table.map).join(" ")}`);
});

layer([], ground);

layer(["aims", "tool"], (map) => {
  if (!table.aims || table.tool !== "Select") return null;
  const { range, cells, aims } = table.aims;
  const reach = cells.map((each) => each.at);
  const targets = aims.map((aim) => !aim.at_friend && named(aim.target)?.at).filter(Boolean);
  return [
    patch(map, range, "range"),
    patch(
      map,
      reach.filter((cell) => markAt(map, cell) !== " "),
      "reach",
    ),
    patch(
      map,
      reach.filter((cell) => markAt(map, cell) === " "),
      "reach guessed",
    ),
    patch(map, targets, "target"),
  ];
});

layer(["pending", "glance", "stroke"], (map) => [
  patch(map, table.glance ?? table.pending?.area ?? [], "area"),
  patch(map, table.stroke ?? (table.pending ? [table.pending.at] : []), "picked"),
]);

layer(["combatants", "play"], tokens);

layer(["cursor"], (map) => table.cursor && patch(map, [table.cursor], "cursor"));
