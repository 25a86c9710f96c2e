// A token for each combatant, with its facing and what is known of its health.

import { isGm } from "../api.js";
import { initials, sideClass } from "../cards.js";
import { svg } from "../dom.js";
import { shareLeft } from "../health.js";
import { table } from "../store.js";
import { shapeOf } from "./geometry.js";

/** The fallen first, so that those who stand are drawn over them. */
export const onMap = () =>
  table.combatants
    .filter((who) => who.at && !who.benched)
    .sort((one, other) => (one.status === "up") - (other.status === "up"));

function token(shape, who) {
  const isUp = who.status === "up";
  const body =
    sideClass(who) === "friend"
      ? svg("circle", { class: "body", r: 0.4 })
      : svg("rect", { class: "body", x: -0.38, y: -0.38, width: 0.76, height: 0.76, rx: 0.16 });
  const turned = `rotate(${(who.facing * 360) / shape.facings})`;
  const left = who.health && isUp ? shareLeft(who.health) : 1;
  return svg(
    "g",
    {
      class: ["token", sideClass(who), who.status, isGm && !who.seen && "unnoticed"],
      transform: `translate(${shape.centre(who.at)})`,
      "data-name": who.name,
    },
    who.name === table.play.turn && svg("circle", { class: "halo", r: 0.54 }),
    isUp && svg("path", { class: "nose", d: "M.3-.2.58 0 .3.2z", transform: turned }),
    body,
    svg("text", { y: 0.1 }, initials(who.name)),
    left < 1 && [
      svg("path", { class: "wounds", d: "M-.36.44h.72" }),
      svg("path", { class: "life", d: `M-.36.44h${0.72 * left}` }),
    ],
  );
}

export const tokens = (map) => onMap().map((who) => token(shapeOf(map), who));
