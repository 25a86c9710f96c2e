// Someone's sheet and, for the game master, all that can be done to them.

import { address, isGm } from "../api.js";
import { condition } from "../cards.js";
import { quote, send } from "../commands.js";
import { button, check, field, fill, form, h } from "../dom.js";
import { sheetDrawer } from "../sheets.js";
import { named, update } from "../store.js";
import { closePanel, openPanel } from "./panel.js";

const SWITCHES = [
  ["Hidden from players", "concealed", "hide %", "show %"],
  ["Numbers revealed", "revealed", "reveal %", "veil %"],
  ["Plays its own turns", "auto", "auto % on", "auto % off"],
  ["Real dice", "real_dice", "ask %", "ask % off"],
  ["Dormant", "dormant", "dormant %", "wake %"],
  ["Sits out", "benched", "bench %", "return %"],
];

const about = (name, pattern) => pattern.replace("%", () => quote(name));

function switches(who) {
  const toggle = ([label, key, on, off]) =>
    check(label, {
      checked: who[key],
      "data-key": key,
      onchange: async ({ target }) => {
        if (!(await send(about(who.name, who[key] ? off : on)))) target.checked = who[key];
      },
    });
  const ending = ({ name }) =>
    button(`End ${name}`, () => send(`end ${quote(who.name)} ${quote(name)}`));
  return h("div", { class: "row" }, SWITCHES.map(toggle), who.effects.map(ending));
}

function forms(name) {
  const who = quote(name);
  const number = (label, key, more) => field(label, { name: key, type: "number", ...more });
  const act = (value, label) => h("button", { value }, label);
  const effect = ({ title, by, rounds }) =>
    send(
      `effect ${who} ${quote(title)}` +
        (Number(by) ? ` ${by > 0 ? "+" : ""}${Number(by)} to rolls` : "") +
        (rounds ? ` for ${rounds} rounds` : ""),
    );
  const correct = () => {
    closePanel();
    update({ draft: `set ${who} ` });
  };
  return [
    form(
      ({ amount }, word) => send(`${word} ${who} ${amount}`),
      number("Amount", "amount", { min: 0, required: true }),
      act("damage", "Damage"),
      act("heal", "Heal"),
    ),
    form(
      effect,
      field("Effect", { name: "title", required: true }),
      number("To rolls", "by"),
      number("Rounds", "rounds", { min: 1 }),
      act("", "Apply"),
    ),
    form(
      ({ item, count }, word) => send(`${word} ${who} ${count} ${quote(item)}`),
      field("Item, or money", { name: "item", required: true }),
      number("Count", "count", { min: 1, value: 1, required: true }),
      act("give", "Give"),
      act("take", "Take"),
    ),
    h(
      "div",
      { class: "row" },
      button("Correct a value…", correct),
      button("Remove from the game", () => send(`remove ${who}`)),
    ),
  ];
}

export function showCombatant(name) {
  const [state, sheet] = [h("div", { class: "facts" }), h("div", { class: "sheet" })];
  const fetchSheet = sheetDrawer(sheet, () => name);
  const print = h(
    "a",
    { href: address("sheet.html", { name }), target: "_blank" },
    "Sheet to print",
  );
  openPanel(name, [state, isGm && forms(name), sheet, print], () => {
    const who = named(name);
    if (!who?.health) return closePanel();
    fill(state, condition(who), isGm && switches(who));
    return fetchSheet();
  });
}
