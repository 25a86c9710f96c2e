// Everyone in the scene, in this round's order.

import { isGm } from "./api.js";
import { badge, condition, sideClass, title } from "./cards.js";
import { quote, send } from "./commands.js";
import { button, byId, fill, h } from "./dom.js";
import { showCombatant } from "./panels/combatant.js";
import { myCharacters, table, update, watch } from "./store.js";

function inOrder() {
  const { order } = table.play;
  const place = (who) => (order.includes(who.name) ? order.indexOf(who.name) : order.length);
  return [...table.combatants].sort((one, other) => place(one) - place(other));
}

function choose(who) {
  if (myCharacters().includes(who.name)) update({ actor: who.name, tab: "play" });
  else if (who.health) showCombatant(who.name);
}

function revealing(who) {
  const word = who.revealed ? "Veil" : "Reveal";
  return button(word, () => send(`${word.toLowerCase()} ${quote(who.name)}`), {
    class: "quiet",
    "data-key": `reveal ${who.name}`,
    "aria-label": `${word} ${who.name}`,
    title: who.revealed ? "Keep its numbers from the players" : "Show the players its numbers",
  });
}

function card(who) {
  const isTurn = who.name === table.play.turn;
  return h(
    "li",
    {
      class: ["card", sideClass(who), who.status, who.name === table.actor && "chosen"],
      "aria-current": isTurn ? "step" : null,
      "data-name": who.name,
    },
    h(
      "button",
      { class: "who", "data-key": who.name, onclick: () => choose(who) },
      badge(who),
      h("span", { class: "facts" }, title(who), condition(who)),
    ),
    h(
      "span",
      { class: "card-tools" },
      who.health &&
        button(isGm ? "Edit" : "Sheet", () => showCombatant(who.name), {
          class: "quiet",
          "data-key": `open ${who.name}`,
          "aria-label": `${isGm ? "Edit" : "Sheet of"} ${who.name}`,
        }),
      isGm && sideClass(who) === "foe" && revealing(who),
    ),
  );
}

watch(["combatants", "play", "seating", "actor"], () => {
  byId("roster-title").textContent = table.play.round ? "Turn order" : "In the scene";
  const empty = h("li", { class: "empty" }, "No one is here yet.");
  fill(byId("cards"), table.combatants.length ? inOrder().map(card) : empty);
});

watch(["play"], () => {
  byId("cards").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
});
