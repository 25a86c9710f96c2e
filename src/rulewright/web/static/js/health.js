// Health as its book draws it: a table of boxes, or a bar for a plain count.

import { h } from "./dom.js";

const MOST_BOXES = 12;
const FEWEST_ROWS = 3;

const sum = (tracks, key) => tracks.reduce((total, track) => total + track[key], 0);

export const shareLeft = (tracks) => 1 - sum(tracks, "used") / (sum(tracks, "size") || 1);

export const bar = (share, kind) => h("span", { class: ["bar", kind], "--share": share });

function track({ label, size, used, note }, _, tracks) {
  const left = 1 - used / (size || 1);
  const boxes = () =>
    Array.from({ length: size }, (_, index) => h("i", { class: index < used && "used" }));
  const isBar = size > MOST_BOXES || tracks.length < FEWEST_ROWS;
  return h(
    "span",
    { class: "track", title: [label, note].filter(Boolean).join(": ") },
    isBar ? bar(left, left < 0.34 ? "low" : "well") : h("span", { class: "boxes" }, boxes()),
    tracks.length > 1 && h("small", {}, label),
  );
}

/** The summary beside it says the same in words. */
export const health = (tracks) =>
  h("span", { class: "health", "aria-hidden": true }, tracks.map(track));
