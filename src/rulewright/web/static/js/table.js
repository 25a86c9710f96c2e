// The table's page. Each part draws itself from the store, which the stream fills.

import "./turns.js";
import "./actor.js";
import "./roster.js";
import "./actions.js";
import "./aims.js";
import "./command-line.js";
import "./log.js";
import "./map/board.js";
import { isGm } from "./api.js";
import { showAdd } from "./panels/add.js";
import { showDeadliness } from "./panels/deadliness.js";
import { showHelp } from "./panels/help.js";
import { showJoin } from "./panels/join.js";
import { showOdds } from "./panels/odds.js";
import { showPlayers } from "./panels/players.js";
import { showRules } from "./panels/rules.js";
import { showScene } from "./panels/scene.js";
import { mySeat, table, update, watch } from "./store.js";
import { connect } from "./stream.js";

const PANELS = {
  add: showAdd,
  scene: showScene,
  deadliness: showDeadliness,
  players: showPlayers,
  rules: showRules,
  odds: showOdds,
  help: showHelp,
};

for (const each of document.querySelectorAll("[data-open]")) {
  each.addEventListener("click", () => table.me && PANELS[each.dataset.open]());
}

const tabs = document.querySelectorAll(".tabs button");
for (const each of tabs) each.addEventListener("click", () => update({ tab: each.dataset.tab }));
watch(["tab"], () => {
  document.body.dataset.tab = table.tab;
  for (const each of tabs) each.setAttribute("aria-pressed", each.dataset.tab === table.tab);
});

let greeted;
watch(["me"], () => {
  if (!isGm && greeted !== table.me.seat && !mySeat()?.characters.length) showJoin();
  greeted = table.me.seat;
});

connect();
