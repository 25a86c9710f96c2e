// How the fight would end from here, were everyone to play themselves.

import { get } from "../api.js";
import { capital, fill, h } from "../dom.js";
import { bar } from "../health.js";
import { trying } from "../notices.js";
import { figures } from "./odds.js";
import { openPanel } from "./panel.js";

const percent = (share) => `${Math.round(share * 100)}%`;

export async function showDeadliness() {
  const answer = h("div", { class: "stack", "aria-live": "polite" }, "Playing the fight out…");
  openPanel("How deadly is it?", answer);
  const found = await trying(() => get("deadliness"));
  if (!found) return fill(answer);
  const side = ([name, share]) => [capital(name), percent(share), bar(share)];
  const fate = ({ name, down, dead }) => [name, percent(down), percent(dead), bar(down, "low")];
  return fill(
    answer,
    figures(["Side", "Wins"], Object.entries(found.wins).map(side)),
    figures(["Who", "Ends down", "Dead"], found.fates.map(fate)),
    h("p", { class: "hint" }, found.sentences.join(" ")),
  );
}
