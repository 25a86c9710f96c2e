// Asking for one roll of real dice.

import { button, byId, field, fill, form, h } from "./dom.js";

/** Gives the faces, null for "roll for me", "rest" for that and all after it, or "cancel". */
export function askForDice({ wanted, unfinished }, lastAnswer) {
  const dialog = byId("dice");
  const goesOn = wanted.begun.length > 0;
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
        h("p", { class: goesOn ? "notice" : "problem", role: "alert" }, wanted.problem),
        form(
          ({ faces }) => answer(faces.match(/-?\d+/g).map(Number)),
          field("The faces, or the total of plain dice", {
            name: "faces",
            // It is there to be mended or, when doubles call for more dice, added to.
            value: lastAnswer && `${lastAnswer.join(" ")} `,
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
          !goesOn && button("Roll for me", () => answer(null)),
          !goesOn && button("Roll the rest", () => answer("rest")),
          !unfinished && button("Cancel", () => answer("cancel")),
        ),
      ),
    );
    dialog.showModal();
    const input = dialog.querySelector("input");
    input.setSelectionRange(input.value.length, input.value.length);
  });
}
