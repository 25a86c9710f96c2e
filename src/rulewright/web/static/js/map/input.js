// The mouse, touch and keyboard on the map. Each ends in a cursor, and in picked cells.

import { byId } from "../dom.js";
import { named, table, update, watch } from "../store.js";
import { markAt, same, shapeOf } from "./geometry.js";
import { describe, isPainting, pick } from "./picking.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// A command holds 2,000 characters, and a cell takes up to eight.
const LONGEST_STROKE = 240;

const board = byId("board");

function cellUnder({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());
  const cell = shapeOf(table.map).cellAt([x, y]);
  return markAt(table.map, cell) ? cell : null;
}

function point(cell) {
  if (!cell || same(cell, table.cursor)) return;
  update({ cursor: cell });
  byId("map-status").textContent = describe(cell);
}

let pointedInto;
watch(["map", "combatants", "aims"], () => {
  const isSameMap = pointedInto === table.map?.key;
  pointedInto = table.map?.key;
  if (!table.cursor) return;
  if (!isSameMap) update({ cursor: null });
  const [status, words] = [byId("map-status"), isSameMap ? describe(table.cursor) : ""];
  // A screen reader repeats a status whenever it is rewritten.
  if (status.textContent !== words) status.textContent = words;
});

/** A quick hand skips cells, and a wall must have no gaps. */
function lineTo([x, y], [fromX, fromY]) {
  const steps = Math.max(Math.abs(x - fromX), Math.abs(y - fromY), 1);
  const along = (from, to, step) => Math.round(from + ((to - from) * (step + 1)) / steps);
  return Array.from({ length: steps }, (_, step) => [along(fromX, x, step), along(fromY, y, step)]);
}

function paint(cell, from) {
  const { stroke } = table;
  if (!cell || !stroke) return;
  const fresh = lineTo(cell, from).filter((each) => !stroke.some((old) => same(old, each)));
  update({ stroke: [...stroke, ...fresh].slice(0, LONGEST_STROKE) });
}

board.addEventListener("pointerdown", (event) => {
  if (!isPainting() || event.button) return;
  board.setPointerCapture(event.pointerId);
  const cell = cellUnder(event);
  point(cell);
  update({ stroke: cell && [cell] });
});

board.addEventListener("pointermove", (event) => {
  const cell = cellUnder(event);
  paint(cell, table.cursor);
  point(cell);
});

board.addEventListener("pointerup", () => {
  const { stroke } = table;
  update({ stroke: null });
  if (stroke) pick(stroke);
});

board.addEventListener("pointercancel", () => update({ stroke: null }));

board.addEventListener("click", (event) => {
  const cell = cellUnder(event);
  point(cell);
  if (cell && !isPainting()) pick([cell]);
});

board.addEventListener("focus", () => {
  if (board.matches(":focus-visible")) point(named(table.actor)?.at ?? [0, 0]);
});

board.addEventListener("keydown", (event) => {
  const [x, y] = table.cursor ?? [0, 0];
  const step = STEPS[event.key];
  if (step) {
    const next = [x + step[0], y + step[1]];
    if (markAt(table.map, next)) point(next);
    board.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  } else if (event.key === "Enter" || event.key === " ") pick([[x, y]]);
  else if (event.key === "Escape") update({ pending: null, tool: "Select" });
  else return;
  event.preventDefault();
});
