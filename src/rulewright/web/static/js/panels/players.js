// The players' link, who has a seat, and who plays whom.

import { post } from "../api.js";
import { button, byId, check, fill, h } from "../dom.js";
import { trying } from "../notices.js";
import { table } from "../store.js";
import { openPanel, pairs, section } from "./panel.js";

const ask = (path, body) => trying(() => post(`seats/${path}`, body));

function seatRow({ name, here }) {
  const clear = {
    class: "quiet",
    "data-key": `clear ${name}`,
    "aria-label": `Clear seat of ${name}`,
  };
  return [
    name,
    [here ? "here " : "away ", button("Clear seat", () => ask("clear", { name }), clear)],
  ];
}

function loanRow({ name: character }) {
  const option = ({ name, characters }) =>
    h("option", { value: name, selected: characters.includes(character) }, name);
  const chooser = h(
    "select",
    {
      "aria-label": `Who plays ${character}`,
      "data-key": character,
      onchange: ({ target }) => ask("lend", { character, seat: target.value || null }),
    },
    h("option", { value: "" }, "No one yet"),
    table.seating.seats.map(option),
  );
  return [character, chooser];
}

export function showPlayers() {
  const seating = h("div", { class: "stack" });
  openPanel("Players", [byId("invitation").content.cloneNode(true), seating], () => {
    const { seats, typed_dice } = table.seating;
    const playable = table.combatants.filter(
      (who) => who.role === "player" || who.side === table.play.side,
    );
    fill(
      seating,
      section(
        "Seats",
        seats.length ? pairs(seats.map(seatRow)) : h("p", {}, "No one has joined yet."),
      ),
      seats.length > 0 && section("Who plays whom", pairs(playable.map(loanRow))),
      check("Players may type their own real dice", {
        checked: typed_dice,
        "data-key": "typed",
        onchange: ({ target }) => ask("typed-dice", { allowed: target.checked }),
      }),
    );
  });
}
