// The actor's legal actions. Picking one fetches its targets and their chances.

import { Refusal, get, newest } from "./api.js";
import { button, byId, capital, fill, h } from "./dom.js";
import { complain } from "./notices.js";
import { table, update, watch } from "./store.js";

/** The attack that each actor last picked, which stays picked while it is legal. */
const picked = new Map();
let justPicked = null;
let showsAll = false;

const isMain = (action) => action.main;

const likeliest = (actions) =>
  actions.find((each) => each.legal && each.label === picked.get(table.actor)) ??
  actions.find((each) => each.at_foe && !each.free) ??
  actions.find((each) => each.label === "move") ??
  actions.find((each) => each.at_foe) ??
  actions.find((each) => each.legal);

const chosenAmong = (actions) =>
  actions.find((each) => each.label === justPicked) ?? likeliest(actions.filter(isMain));

function pick(action) {
  if (action.draft) return update({ draft: action.draft });
  justPicked = action.label;
  if (action.at_foe && !action.free) picked.set(table.actor, action.label);
  return reconsider();
}

/** A chip for one action, or for all of a verb's. */
function chip(label, actions, chosen) {
  const [first] = actions;
  return button(capital(label), () => pick(likeliest(actions) ?? first), {
    class: actions.every((each) => each.legal === false) && "barred",
    title: first.help,
    "aria-pressed": first.draft ? null : actions.includes(chosen),
  });
}

function verbChips(actions, chosen) {
  const wordOf = (action) => action.word ?? action.label;
  return [...new Set(actions.map(wordOf))].map((word) =>
    chip(
      word,
      actions.filter((each) => wordOf(each) === word),
      chosen,
    ),
  );
}

function meansChips(actions, chosen) {
  const means = (action) => action.label.slice(action.word.length).replace(/^ (with )?/, "");
  const fellows = actions.filter((each) => each.word === chosen.word && each.main === chosen.main);
  return (
    fellows.some(means) && fellows.map((each) => chip(means(each) || each.word, [each], chosen))
  );
}

function draw(actions, chosen) {
  const main = actions.filter(isMain);
  const rest = actions.filter((each) => !isMain(each));
  const toggle = () => {
    showsAll = !showsAll;
    draw(actions, chosen);
  };
  const more = { class: "quiet", "data-key": "more", "aria-expanded": showsAll };
  const means = chosen && meansChips(actions, chosen);
  fill(
    byId("actions"),
    h(
      "div",
      { class: "chips verbs", role: "group", "aria-label": "What to do" },
      verbChips(main, chosen),
      showsAll && verbChips(rest, chosen),
      rest.length > 0 && button(showsAll ? "Fewer" : "Other…", toggle, more),
    ),
    means && h("div", { class: "chips means", role: "group", "aria-label": "With what" }, means),
  );
}

const refresh = newest(
  async (isWanted) => {
    const { actor } = table;
    const actions = actor ? await get("actions", { actor }) : [];
    const chosen = chosenAmong(actions);
    const aims = chosen && (await get("aims", { actor, action: chosen.label }));
    if (!isWanted()) return;
    draw(actions, chosen);
    // A cell may have been picked while these were on their way.
    const offered = aims ? [...aims.aims, ...aims.cells] : [];
    const pending = offered.some(({ line }) => line === table.pending?.line) ? table.pending : null;
    update({ aims: aims ? { ...aims, action: chosen } : null, pending });
    byId("act").removeAttribute("aria-busy");
  },
  // A refusal here means that play has moved on, and the change that moved it asks again.
  (error) => error instanceof Refusal || complain(error),
);

/** Until the new targets come, the old ones cannot be clicked. */
function reconsider() {
  byId("act").setAttribute("aria-busy", true);
  update({ pending: null });
  refresh();
}

// Gear and the like are on no card, so only the log tells that they have changed.
watch(["actor", "play", "combatants", "map", "log"], (changes) => {
  if ("actor" in changes || "play" in changes) justPicked = null;
  if ("actor" in changes) {
    fill(byId("actions"));
    update({ aims: null });
  }
  reconsider();
});
