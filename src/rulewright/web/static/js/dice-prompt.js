// Asking for one roll of real dice.

import { button, byId, field, fill, form, h } from "./dom.js";

/** Gives the faces, null for "roll for me", "rest" for that and all after it, or "cancel". */
export function askForDice({ wanted, error, unfinished }, unfit) {
  const dialog = byId("dice");
  return new Promise((resolve) => {
    let said = "cancel";
    const answer = (value) => {
      said = value;
      dialog.close();
    };
    dialog.addEventListener("close", () => resolve(said), { once: true });
    fill(
      dialog,
      h("header", {}, h("h2", { id: "dice-title" }, `Roll ${wanted.dice}`)),
      h(
        "div",
        { class: "body" },
        h("p", {}, `For ${wanted.who}'s ${wanted.why}.`),
        h("p", { class: "problem", role: "alert" }, wanted.again && error),
        form(
          ({ faces }) => answer(faces.match(/-?\d+/g).map(Number)),
          field("The faces, or their total", {
            name: "faces",
            // Doubles may call for more dice, which are added to those typed so far.
            value: unfit && `${unfit.join(" ")} `,
            required: true,
            autofocus: true,
            inputmode: "decimal",
            pattern: "[ ,.]*(-?\\d{1,9}([ ,.]+|$))+",
          }),
          h("button", { class: "primary" }, "Enter"),
        ),
        h(
          "div",
          { class: "row" },
          button("Roll for me", () => answer(null)),
          button("Roll the rest", () => answer("rest")),
          !unfinished && button("Cancel", () => answer("cancel")),
        ),
      ),
    );
    dialog.showModal();
    const input = dialog.querySelector("input");
    input.setSelectionRange(input.value.length, input.value.length);
  });
}
