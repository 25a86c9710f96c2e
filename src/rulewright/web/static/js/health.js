// Health as its book draws it: rows of boxes, or a bar where they would be too many.

import { h } from "./dom.js";

const MOST_BOXES = 12;

const sum = (tracks, key) => tracks.reduce((total, track) => total + track[key], 0);

export const shareLeft = (tracks) => 1 - sum(tracks, "used") / (sum(tracks, "size") || 1);

export const bar = (share, kind) => h("span", { class: ["bar", kind], "--share": share });

function track({ label, size, used, note }, isAlone) {
  const left = 1 - used / (size || 1);
  const boxes = () =>
    Array.from({ length: size }, (_, index) => h("i", { class: index < used && "used" }));
  const isBar = size > MOST_BOXES || isAlone;
  return h(
    "span",
    { class: ["track", isBar && "long"], title: [label, note].filter(Boolean).join(": ") },
    isBar ? bar(left, left < 0.34 ? "low" : "well") : h("span", { class: "boxes" }, boxes()),
    !isAlone && h("small", {}, label),
  );
}

/** The summary beside it says the same in words. */
export const health = (tracks) =>
  h(
    "span",
    { class: "health", "aria-hidden": true },
    tracks.map((each) => track(each, tracks.length === 1)),
  );
