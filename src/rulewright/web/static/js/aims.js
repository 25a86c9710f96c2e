// The chosen action's targets, each a button that shows its chance and makes the roll.

import { badge } from "./cards.js";
import { chance, downs } from "./chances.js";
import { send } from "./commands.js";
import { button, byId, capital, fill, h, once } from "./dom.js";
import { named, table, update, watch } from "./store.js";

function aimButton(aim, label, isPending) {
  const who = named(aim.target);
  const glance = (area) => () => update({ glance: area });
  return h(
    "li",
    { class: ["aim", isPending && "pending", aim.at_friend && "unlikely"] },
    h(
      "button",
      {
        class: "go",
        "data-key": aim.line,
        onclick: once(() => send(aim.line)),
        onpointerenter: glance(aim.area),
        onpointerleave: glance(null),
        onfocus: glance(aim.area),
        onblur: glance(null),
      },
      who && badge(who),
      h("span", { class: "grow" }, h("b", {}, label), " ", downs(aim)),
      " ",
      chance(aim),
    ),
    button("…", () => update({ draft: `${aim.line} ` }), {
      class: "quiet",
      "data-key": `more ${aim.line}`,
      "aria-label": `Adjust: ${aim.line}`,
      title: "Add targets, modifiers or dice",
    }),
  );
}

watch(["aims", "pending"], () => {
  if (!table.aims) return fill(byId("aims"));
  const { action, aims, cells, why_not } = table.aims;
  const { pending } = table;
  const bare = aims.length > 1 || cells.length ? "No target" : capital(action.label);
  const atCell = pending?.at && !aims.some((aim) => aim.line === pending.line);
  return fill(
    byId("aims"),
    why_not && h("p", { class: "hint" }, why_not),
    cells.length > 0 && !atCell && h("p", { class: "hint" }, "Pick a marked cell on the map."),
    h(
      "ul",
      { class: "aims", "aria-label": capital(action.label) },
      atCell && aimButton(pending, `${capital(action.label)}: ${pending.at}`, true),
      aims.map((aim) => aimButton(aim, capital(aim.label) || bare, aim.line === pending?.line)),
    ),
  );
});
