// Whose actions are shown. It follows the turn, until the user picks someone else.

import { isGm } from "./api.js";
import { badge, condition, title } from "./cards.js";
import { button, byId, fill, h } from "./dom.js";
import { showAdd } from "./panels/add.js";
import { showCombatant } from "./panels/combatant.js";
import { showJoin } from "./panels/join.js";
import { sheetDrawer } from "./sheets.js";
import { myCharacters, named, table, update, watch } from "./store.js";

let lastTurn;

watch(["play", "combatants", "seating"], () => {
  const mine = myCharacters();
  const { turn, round } = table.play;
  const isNewTurn = lastTurn !== `${round} ${turn}`;
  lastTurn = `${round} ${turn}`;
  const kept = mine.includes(table.actor) ? table.actor : (mine[0] ?? null);
  const actor = isNewTurn && mine.includes(turn) ? turn : kept;
  if (actor !== table.actor) update({ actor });
});

function others() {
  const { turn, reacting } = table.play;
  const offered = isGm ? [turn, ...reacting] : myCharacters();
  const label = (name) => (reacting.includes(name) ? `${name} may react` : `Act for ${name}`);
  return [...new Set(offered)]
    .filter((name) => name && name !== table.actor)
    .map((name) => button(label(name), () => update({ actor: name }), { class: "quiet" }));
}

function invitation() {
  return h(
    "div",
    { class: "empty" },
    h("p", {}, isGm ? "The table is empty." : "You are watching."),
    isGm
      ? button("Add someone", showAdd, { class: "primary" })
      : button("Choose a character", showJoin, { class: "primary" }),
  );
}

watch(["actor", "play", "combatants", "seating"], () => {
  const who = named(table.actor);
  if (!who) return fill(byId("actor"), invitation());
  return fill(
    byId("actor"),
    h(
      "div",
      { class: "who" },
      badge(who),
      h("span", { class: "facts" }, title(who), condition(who)),
    ),
    h(
      "div",
      { class: "row" },
      others(),
      !isGm && who.status === "dead" && button("New character", showJoin, { class: "quiet" }),
      button(isGm ? "Edit" : "Sheet", () => showCombatant(who.name), { class: "quiet" }),
    ),
  );
});

// With no map there is room for the sheet, beneath the actions.
watch(
  ["actor", "combatants", "map", "log"],
  sheetDrawer(byId("sheet"), () => !table.map && table.actor),
);
