// Floor, walls, doors and light. Cells of a kind share one path, so a large map stays light.

import { isGm } from "../api.js";
import { svg } from "../dom.js";
import { shapeOf } from "./geometry.js";
import { remembered } from "./memory.js";

export const KINDS = {
  " ": "unseen",
  ".": "floor",
  ",": "dark floor",
  "#": "wall",
  "+": "shut door",
  "/": "open door",
};

export const patch = (map, cells, kind) =>
  svg("path", { class: kind, d: cells.map(shapeOf(map).outline).join("") });

function cellsWhere(rows, test) {
  return rows.flatMap((row, y) =>
    [...row].flatMap((mark, x) => (test(mark, x, y) ? [[x, y]] : [])),
  );
}

function placed(map, cell, kind, ...shapes) {
  return svg("g", { class: kind, transform: `translate(${shapeOf(map).centre(cell)})` }, shapes);
}

function door(map, rows, [x, y]) {
  const isUpright = rows[y - 1]?.[x] === "#" && rows[y]?.[x - 1] !== "#";
  const isLocked = map.locks?.some(({ at }) => at[0] === x && at[1] === y);
  const leaf = { x: -0.5, y: -0.14, width: 1, height: 0.28, rx: 0.05 };
  return placed(
    map,
    [x, y],
    rows[y][x] === "+" ? "door" : "door ajar",
    svg("rect", { ...leaf, transform: isUpright && "rotate(90)" }),
    isLocked && svg("circle", { r: 0.1 }),
  );
}

function roomName(map, { name, corners }) {
  const corner = [0, 1].map((axis) => Math.min(corners[0][axis], corners[1][axis]));
  return placed(map, corner, "room", svg("text", { x: -0.4, y: -0.12 }, name));
}

export function ground(map) {
  const rows = isGm ? map.rows : remembered(map);
  const of = (marks) => cellsWhere(rows, (mark) => marks.includes(mark));
  const recalled = cellsWhere(rows, (mark, x, y) => mark !== map.rows[y][x]);
  return [
    patch(map, of(" "), "void"),
    patch(map, of(","), "floor dark"),
    patch(map, of("."), "floor"),
    patch(map, of("+/"), "floor threshold"),
    patch(map, of("#"), "wall"),
    of("+/").map((cell) => door(map, rows, cell)),
    patch(map, recalled, "recalled"),
    map.lamps?.map((cell) => placed(map, cell, "lamp", svg("circle", { r: 0.16 }))),
    map.rooms?.map((room) => roomName(map, room)),
  ];
}
