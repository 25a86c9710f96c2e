// What this browser has seen of each map. The server sends only what is in view now.

import { table } from "../store.js";

/** The map's rows, with the cells that are out of view as they were last seen. */
export function remembered(map) {
  const key = `map ${table.me.table} ${map.key}`;
  const before = JSON.parse(localStorage.getItem(key)) ?? [];
  const rows = map.rows.map((row, y) =>
    [...row].map((mark, x) => (mark === " " ? (before[y]?.[x] ?? " ") : mark)).join(""),
  );
  localStorage.setItem(key, JSON.stringify(rows));
  return rows;
}
