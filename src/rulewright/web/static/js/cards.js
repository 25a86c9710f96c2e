// One combatant, as the roster and the actions show it.

import { isGm } from "./api.js";
import { h } from "./dom.js";
import { health } from "./health.js";
import { table } from "./store.js";

export const sideClass = (who) => (who.side === table.play.side ? "friend" : "foe");

/** "Or" for Orc and "O2" for Orc 2. */
export function initials(name) {
  const [first, ...others] = name.split(" ").map((word) => [...word]);
  const last = others.at(-1);
  if (!last) return first.slice(0, 2).join("");
  return first[0] + (/^\d+$/.test(last.join("")) ? last.join("") : last[0]);
}

export const badge = (who) =>
  h("span", { class: ["badge", sideClass(who)], "aria-hidden": true }, initials(who.name));

function tags(who) {
  const seat = table.seating.seats.find((each) => each.characters.includes(who.name));
  const words = [
    who.status !== "up" && who.status,
    who.benched && "sitting out",
    who.concealed ? "hidden" : isGm && !who.seen && "unseen",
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

export function condition(who) {
  if (!who.health) return h("span", { class: "summary" }, "Numbers unknown");
  return [
    health(who.health),
    h("span", { class: "summary" }, who.summary),
    who.effects.length > 0 &&
      h(
        "span",
        { class: "effects" },
        who.effects.map(({ name, text, left }) =>
          h("span", { class: "effect", title: text }, name, left && h("small", {}, ` ${left}`)),
        ),
      ),
  ];
}
