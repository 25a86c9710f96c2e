// Exports, and every command that this viewer may give. Picking one starts it on the command line.

import { address, get, isGm } from "../api.js";
import { quote } from "../commands.js";
import { button, byId, fill, h } from "../dom.js";
import { trying } from "../notices.js";
import { table, update } from "../store.js";
import { closePanel, openPanel, pairs, section } from "./panel.js";

function command({ usage, help }) {
  const opening = usage.replace(/^A /, "").match(/^[a-z -]*/)[0];
  const actor = usage.startsWith("A ") && table.actor ? `${quote(table.actor)} ` : "";
  const begin = () => {
    closePanel();
    update({ draft: actor + opening });
  };
  return [button(usage, begin, { class: "usage" }), help];
}

export function showHelp() {
  const commands = h("div");
  const link = (href, label) => h("a", { href }, label);
  openPanel("More", [
    section(
      "This campaign",
      isGm && byId("saving").content.cloneNode(true),
      h(
        "div",
        { class: "row links" },
        link(address("log.md"), "Download the log"),
        isGm && link(address("sheets.zip"), "Download the sheets"),
        isGm && link("/start", "Open another game"),
      ),
    ),
    section("Commands", commands),
  ]);
  trying(async () => {
    const topics = Object.entries(await get("verbs"));
    const topic = ([title, verbs]) =>
      h("details", { class: "table" }, h("summary", {}, title), pairs(verbs.map(command)));
    fill(commands, topics.map(topic));
  });
}
