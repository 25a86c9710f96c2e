// The game master's notes, and the scene's time, light, map and exits.

import { quote, send } from "../commands.js";
import { button, capital, field, fill, form, h } from "../dom.js";
import { table } from "../store.js";
import { openPanel, pairs, section } from "./panel.js";

const LIGHTS = ["normal", "daylight", "dark"];

const row = (...contents) => h("div", { class: "row" }, contents);

const asking = (label, placeholder, word, line) =>
  form(
    ({ text }) => send(line(text)),
    field(label, { name: "text", placeholder, required: true }),
    h("button", {}, word),
  );

function lights({ light, sun }) {
  const set = (each) =>
    button(capital(each), () => send(`light ${each}`), { "aria-pressed": each === light });
  return row(
    LIGHTS.map(set),
    button("Hot sun", () => send(`sun ${sun ? "off" : "on"}`), { "aria-pressed": sun }),
  );
}

function newMap() {
  const side = (label, name, value) =>
    field(label, { name, value, type: "number", min: 1, max: 200, required: true });
  return form(
    ({ width, height }, grid) => send(`map ${grid} ${width} ${height}`),
    side("Width", "width", 16),
    side("Height", "height", 10),
    h("button", { value: "square" }, "Lay out squares"),
    h("button", { value: "hex" }, "Lay out hexes"),
  );
}

export function showScene() {
  const [notes, light, left] = [h("div"), h("div"), h("div")];
  const map = section("Map", newMap());
  const contents = [
    section(
      "Notes",
      notes,
      asking("A new note", "", "Keep", (text) => `note ${text}`),
    ),
    section(
      "Time",
      asking("Let time pass", "8h", "Wait", (text) => `wait ${text}`),
    ),
    section("Light", light),
    map,
    section(
      "Another scene",
      left,
      asking("An encounter's file", "cellar.toml", "Go", (text) => `scene ${quote(text)}`),
    ),
    section(
      "Homebrew",
      asking("A pack's file", "marsh.toml", "Load", (text) => `pack ${quote(text)}`),
    ),
  ];
  openPanel("The scene", contents, () => {
    const rooms = table.map?.rooms ?? [];
    fill(
      notes,
      table.scene.notes.map((note) => h("p", { class: "prose" }, note)),
      rooms.length > 0 && pairs(rooms.map(({ name, text }) => [name, text])),
    );
    fill(light, lights(table.play));
    const back = (name) => button(`Back to ${name}`, () => send(`scene ${quote(name)}`));
    fill(left, row(table.scene.left.map(back)));
    map.hidden = Boolean(table.map);
  });
}
