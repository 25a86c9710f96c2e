// The rules reference: every table to browse, or a search.

import { Refusal, get, newest } from "../api.js";
import { fill, h } from "../dom.js";
import { complain } from "../notices.js";
import { openPanel, pairs } from "./panel.js";

const article = ({ name, text, rows, ours }) =>
  h(
    "article",
    {},
    h("h3", {}, name, " ", ours && h("span", { class: "tag" }, "our addition")),
    text && h("p", {}, text),
    rows.length > 0 && pairs(rows),
  );

function tables(matches, open) {
  return [...new Set(matches.map((each) => each.table))].map((title) => {
    const rows = matches.filter((each) => each.table === title);
    const heading = h("summary", {}, title, " ", h("small", {}, rows.length));
    return h("details", { class: "table", open }, heading, rows.map(article));
  });
}

export function showRules(words = "") {
  const found = h("div");
  const search = newest(
    async (isWanted) => {
      const { matches, credit } = await get("rules", { words: input.value.trim() });
      const isSearch = input.value.trim() !== "";
      if (isWanted()) fill(found, tables(matches, isSearch), h("p", { class: "hint" }, credit));
    },
    (error) =>
      error instanceof Refusal ? fill(found, h("p", {}, error.message)) : complain(error),
  );
  const input = h("input", {
    type: "search",
    value: words,
    maxlength: 100,
    placeholder: "A spell, a trait, a ruling…",
    "aria-label": "Search the rules",
    oninput: search,
  });
  openPanel("Rules", [input, found]);
  search();
}
