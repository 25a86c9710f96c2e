// How large the map is drawn, and which part of it is in the frame.

import { byId } from "../dom.js";
import { named, table, watch } from "../store.js";
import { shapeOf, sizeOf } from "./geometry.js";

// Pixels to a cell. The whole map is fitted in only while a finger can still hit a cell.
const SMALLEST_FIT = 32;
const LARGEST_FIT = 60;
const STEP = 1.3;

const frame = byId("map-frame");
let zoom = 1;
let pixels = SMALLEST_FIT;

function resize() {
  if (!table.map) return;
  const [width, height] = sizeOf(table.map);
  const fit = Math.min(frame.clientWidth / width, frame.clientHeight / height) - 0.5;
  pixels = zoom * Math.max(SMALLEST_FIT, Math.min(LARGEST_FIT, fit));
  byId("board").setAttribute("width", width * pixels);
  byId("board").setAttribute("height", height * pixels);
}

function follow() {
  const at = table.map && named(table.actor)?.at;
  if (!at) return;
  const [x, y] = shapeOf(table.map).centre(at);
  frame.scrollTo(x * pixels - frame.clientWidth / 2, y * pixels - frame.clientHeight / 2);
}

function zoomBy(factor) {
  zoom = Math.max(0.15, Math.min(3, zoom * factor));
  resize();
  follow();
}

byId("zoom-in").addEventListener("click", () => zoomBy(STEP));
byId("zoom-out").addEventListener("click", () => zoomBy(1 / STEP));
new ResizeObserver(() => zoomBy(1)).observe(frame, { box: "border-box" });

let followed;
watch(["map", "actor", "combatants"], () => {
  resize();
  const place = `${table.map?.key} ${named(table.actor)?.at}`;
  if (place !== followed && table.tool === "Select") follow();
  followed = place;
});
