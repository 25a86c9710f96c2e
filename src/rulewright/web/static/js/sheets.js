// The body of a character sheet, kept up to date from the server.

import { Refusal, get, newest } from "./api.js";
import { fill, h } from "./dom.js";
import { complain } from "./notices.js";
import { pairs, section } from "./panels/panel.js";

/** Gives a function that draws into `node` the sheet of whoever `nameNow` then names. */
export const sheetDrawer = (node, nameNow) =>
  newest(
    async () => {
      const name = nameNow();
      const { panels, notes } = name ? await get("sheet", { name }) : { panels: [] };
      fill(
        node,
        panels.map(({ title, rows }) => section(title, pairs(rows))),
        notes && section("Notes", h("p", { class: "prose" }, notes)),
      );
    },
    (error) => (error instanceof Refusal ? fill(node) : complain(error)),
  );
