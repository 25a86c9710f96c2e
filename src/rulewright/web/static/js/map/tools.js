// The game master's tools for the map.

import { isGm } from "../api.js";
import { button, byId, fill, h } from "../dom.js";
import { table, update, watch } from "../store.js";

const TOOLS = {
  Select: "Pick a target, a cell or whom to act for",
  Place: "Pick a token, then the cell to put it in",
  March: "Outside a fight, pick a cell to walk the whole party to",
  Wall: "Click or drag to draw walls",
  Door: "Click to draw a shut door",
  Floor: "Click or drag to rub out walls and doors",
};

const lock = h("input", {
  id: "lock",
  type: "number",
  min: 0,
  placeholder: "Lock",
  "aria-label": "The lock's difficulty, if it has one",
});

function draw() {
  const tool = ([name, help]) =>
    button(name, () => update({ tool: name }), {
      title: help,
      "aria-pressed": name === table.tool,
    });
  fill(byId("map-tools"), Object.entries(TOOLS).map(tool), table.tool === "Door" && lock);
  byId("map-status").textContent = table.tool === "Select" ? "" : TOOLS[table.tool];
}

if (isGm) {
  draw();
  watch(["tool"], draw);
}
