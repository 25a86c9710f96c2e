// The scene, the clock and whose turn it is, with the game master's buttons for moving on.

import { isGm } from "./api.js";
import { send } from "./commands.js";
import { byId, capital, fill, h, once } from "./dom.js";
import { myCharacters, table, watch } from "./store.js";

function whoseTurn({ round, turn }) {
  if (!round) return "No fight: anyone may act";
  if (!turn) return isGm ? "Everyone has acted" : "The game master's move";
  return !isGm && myCharacters().includes(turn) ? `Your turn, ${turn}` : `${turn}'s turn`;
}

watch(["play", "scene", "seating"], () => {
  const { round, turn, clock, light, sun } = table.play;
  const { book } = document.body.dataset;
  const about = [
    table.scene && book,
    capital(clock),
    sun ? "hot sun" : light !== "normal" && light,
  ];
  byId("scene").textContent = table.scene?.name || book;
  byId("clock").textContent = about.filter(Boolean).join(" · ");
  const words = whoseTurn(table.play);
  const label = round ? `Round ${round}` : "";
  // A screen reader repeats a status whenever it is rewritten.
  if (byId("turn").textContent !== `${label} ${words}`) {
    fill(byId("turn"), h("small", {}, label), " ", h("b", {}, words));
    if (!isGm && myCharacters().includes(turn)) byId("turn").closest(".stage").scrollTo(0, 0);
  }
  document.body.classList.toggle("my-turn", !isGm && myCharacters().includes(turn));
});

if (isGm) {
  for (const each of document.querySelectorAll("[data-line]")) {
    const act = () => send(each.dataset.line);
    // Only undo and redo are meant when they are clicked twice in a moment.
    each.addEventListener("click", ["undo", "redo"].includes(each.id) ? act : once(act));
  }
  watch(["play", "history"], () => {
    const { round, turn } = table.play;
    byId("round").textContent = round ? "Next round" : "Start a fight";
    byId("round").classList.toggle("primary", !turn);
    byId("auto").disabled = !turn;
    byId("auto").hidden = byId("peace").hidden = !round;
    byId("undo").disabled = !table.history.undo;
    byId("redo").disabled = !table.history.redo;
  });
}
