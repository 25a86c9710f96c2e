// A player's way in: a name for their seat, then a character.

import { post } from "../api.js";
import { badge } from "../cards.js";
import { button, field, fill, form, h, once } from "../dom.js";
import { trying } from "../notices.js";
import { mySeat, named, table } from "../store.js";
import { connect } from "../stream.js";
import { showBuilder } from "./builder.js";
import { closePanel, openPanel } from "./panel.js";

function askName() {
  // The new cookie makes a new stream this seat's, and that stream opens the next step.
  const sit = ({ name }) => trying(() => post("seats", { name }).then(connect));
  openPanel(
    "Take a seat",
    form(
      sit,
      field("Your name", { name: "name", required: true, autofocus: true, maxlength: 40 }),
      h("button", { class: "primary" }, "Join"),
    ),
  );
}

function offer(name) {
  const pick = () => trying(() => post("seats/pick", { name }));
  return h(
    "button",
    { class: "go", "data-key": name, onclick: once(pick) },
    badge(named(name)),
    h("b", {}, name),
  );
}

export function showJoin() {
  if (!mySeat()) return askName();
  const free = h("div", { class: "aims" });
  const contents = [free, button("Build a new character", showBuilder, { class: "primary" })];
  return openPanel("Who will you play?", contents, () => {
    if (mySeat()?.characters.some((name) => named(name).status !== "dead")) closePanel();
    fill(free, table.seating.free.map(offer));
  });
}
