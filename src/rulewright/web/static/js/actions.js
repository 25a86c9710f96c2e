// The actor's legal actions. Picking one fetches its targets and their chances.

import { Refusal, get, newest } from "./api.js";
import { button, byId, capital, fill, h } from "./dom.js";
import { complain } from "./notices.js";
import { table, update, watch } from "./store.js";

/** The action that each actor last picked, which stays picked while it is legal. */
const picked = new Map();
let justPicked = null;
let showsAll = false;

function chosenAmong(actions) {
  const main = actions.filter((each) => each.main && each.legal);
  return (
    actions.find((each) => each.label === justPicked) ??
    main.find((each) => each.label === picked.get(table.actor)) ??
    main.find((each) => each.at_foe) ??
    main.find((each) => each.label === "move") ??
    main[0]
  );
}

function pick(action) {
  if (action.draft) return update({ draft: action.draft });
  justPicked = action.label;
  if (action.label !== "pass") picked.set(table.actor, action.label);
  return refresh();
}

function draw(actions, chosen) {
  const chip = (action) =>
    button(capital(action.label), () => pick(action), {
      class: action.legal === false && "barred",
      title: action.help,
      "aria-pressed": action.draft ? null : action === chosen,
    });
  const main = actions.filter((each) => each.main);
  const rest = actions.filter((each) => !each.main);
  const toggle = () => {
    showsAll = !showsAll;
    draw(actions, chosen);
  };
  const more = { class: "quiet", "data-key": "more", "aria-expanded": showsAll };
  const canFold = main.length > 0 && rest.length > 0;
  fill(
    byId("actions"),
    h(
      "div",
      { class: "chips", role: "group", "aria-label": "What to do" },
      main.map(chip),
      (showsAll || !canFold) && rest.map(chip),
      canFold && button(showsAll ? "Fewer" : "Other…", toggle, more),
    ),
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
    update({ aims: aims ? { ...aims, action: chosen } : null, pending: null });
    byId("act").removeAttribute("aria-busy");
  },
  // A refusal here means that play has moved on, and the change that moved it asks again.
  (error) => error instanceof Refusal || complain(error),
);

watch(["actor", "play", "combatants", "map"], (changes) => {
  if ("actor" in changes || "play" in changes) justPicked = null;
  byId("act").setAttribute("aria-busy", true);
  refresh();
});
