// One entry of the log. Each total is a button that opens into its dice and modifiers.

import { h } from "./dom.js";

const MOST_FACES = 24;

function working({ why, dice, faces, terms: [shown, ...modifiers], typed }) {
  const drawn = faces.length > 0 && faces.length <= MOST_FACES;
  const isPlain = /^[\d+ ]+$/.test(shown);
  return h(
    "span",
    { class: "working", hidden: true },
    h("small", {}, `${why}, ${dice}${typed ? ", real dice typed in" : ""}`),
    drawn && faces.map((face) => [" ", h("span", { class: "die" }, face)]),
    [...(drawn && isPlain ? [] : [shown]), ...modifiers].map((term) => [
      " ",
      h("span", { class: "term" }, term),
    ]),
  );
}

function line({ spans, minor, secret }) {
  const workings = [];
  const parts = spans.map(({ text, name, roll }) => {
    if (!roll) return name ? h("b", {}, text) : text;
    const details = working(roll);
    workings.push(details);
    const onclick = ({ currentTarget }) => {
      details.hidden = !details.hidden;
      currentTarget.setAttribute("aria-expanded", !details.hidden);
    };
    const mark = roll.typed && h("small", { class: "typed" }, " typed");
    return h("button", { class: "total", "aria-expanded": false, onclick }, text, mark);
  });
  return h("p", { class: [minor && "minor", secret && "secret"] }, parts, workings);
}

export const spoken = (entry) =>
  entry.lines
    .filter((each) => !each.minor)
    .map((each) => each.spans.map((span) => span.text).join(""))
    .join(" ");

export function entryNode({ number, clock, by, command, secret, lines }) {
  const minor = lines.filter((each) => each.minor);
  const heading = [by, command].filter(Boolean).join(": ");
  return h(
    "li",
    { class: ["entry", secret && "secret"], "data-number": number, title: clock },
    heading && h("small", { class: "said" }, heading),
    lines.filter((each) => !each.minor).map(line),
    minor.length > 0 && h("details", {}, h("summary", {}, `${minor.length} more`), minor.map(line)),
  );
}
