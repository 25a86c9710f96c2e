// One combatant, as the roster and the actions show it.

import { isGm } from "./api.js";
import { h } from "./dom.js";
import { health } from "./health.js";
import { table } from "./store.js";

export const sideClass = (who) => (who.side === table.play.side ? "friend" : "foe");

/** "Or" for Orc, "Or2" for Orc 2 and "GR1" for Giant Rat 1. */
export function initials(name) {
  const [, words, number = ""] = name.match(/^(.+?)(?: (\d{1,3}))?$/);
  const [first, second] = words.split(" ").map((word) => [...word]);
  return first[0] + (number.length > 1 ? "" : (second?.[0] ?? first[1] ?? "")) + number;
}

export const badge = (who) =>
  h("span", { class: ["badge", sideClass(who)], "aria-hidden": true }, initials(who.name));

function tags(who) {
  const seat = table.seating.seats.find((each) => each.characters.includes(who.name));
  const words = [
    who.status !== "up" && who.status,
    who.benched && "sitting out",
    who.concealed ? "hidden" : isGm && !who.seen && !who.dormant && "unseen",
    who.dormant && "dormant",
    who.auto && "auto",
    who.real_dice && "real dice",
  ];
  return [
    seat && h("span", { class: "tag seat" }, seat.name),
    words.filter(Boolean).map((word) => h("span", { class: "tag" }, word)),
  ];
}

export const title = (who) => h("span", { class: "title" }, h("b", {}, who.name), " ", tags(who));

const effect = ({ name, text, left }) =>
  h("span", { class: "effect", title: text }, name, left && h("small", {}, ` ${left}`));

export function condition(who) {
  if (!who.health) return h("span", { class: "summary" }, "Numbers unknown");
  return [
    health(who.health),
    h("span", { class: "summary" }, h("span", {}, who.summary), who.effects.map(effect)),
  ];
}
