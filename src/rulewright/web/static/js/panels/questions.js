// A control for each kind of question that a book's builder asks. Each reports its whole answer.

import { button, check, fill, h } from "../dom.js";

const noted = (question, ...controls) =>
  h(
    "fieldset",
    { class: ["question", question.kind] },
    h("legend", {}, question.label),
    question.note && h("small", {}, question.note),
    controls,
  );

function text(question, answer, report) {
  const oninput = ({ target }) => report(target.value);
  return h("label", { class: "question" }, question.label, h("input", { value: answer, oninput }));
}

function number({ label, least, most, note, ...question }, answer, report) {
  const input = h("input", {
    type: "number",
    inputmode: "numeric",
    min: least,
    max: most,
    value: answer ?? question.default,
    "aria-label": label,
    oninput: () => report(input.value === "" ? null : Math.trunc(input.value)),
  });
  const step = (sign, word, by) =>
    h(
      "button",
      { type: "button", "aria-label": `${word} ${label}`, onclick: () => nudge(by) },
      sign,
    );
  const nudge = (by) => {
    input.value = Math.max(least, Math.min(most, Number(input.value) + by));
    report(Number(input.value));
  };
  return h(
    "div",
    { class: "question number", title: note },
    h("span", {}, label),
    h("span", { class: "stepper" }, step("−", "Lower", -1), input, step("+", "Raise", 1)),
  );
}

function choice(question, answer, report) {
  let chosen = [answer ?? []].flat();
  const box = ({ name, note }) =>
    check([h("b", {}, name), " ", h("small", {}, note)], {
      value: name,
      checked: chosen.includes(name),
      onchange: ({ target }) => {
        const others = chosen.filter((each) => each !== name);
        chosen = (target.checked ? [...others, name] : others).slice(-question.most);
        for (const each of boxes) each.control.checked = chosen.includes(each.control.value);
        report(chosen.length > 1 ? chosen : (chosen[0] ?? null));
      },
    });
  const boxes = question.options.map(box);
  return noted(question, h("div", { class: "options" }, boxes));
}

const FIRST_PICK = { nothing: true, number: 1, subjects: [] };

function picks(question, answer, report) {
  const taken = new Map(Object.entries(answer ?? {}));
  const optionOf = (name) =>
    question.options.find((each) => each.name === name) ?? { name, takes: "number" };
  const tell = () => report(Object.fromEntries(taken));
  const change = (name, value) => {
    taken.set(name, value);
    tell();
  };
  const list = h("div", { class: "stack" });
  const row = ([name, value]) => {
    const { takes, note } = optionOf(name);
    const subjects = ({ target }) => change(name, target.value.split(/\s*,\s*/).filter(Boolean));
    const drop = () => {
      taken.delete(name);
      redraw();
    };
    return h(
      "div",
      { class: "row taken" },
      takes === "number"
        ? number({ label: name, least: 1, most: question.most, note }, Number(value), (rank) =>
            change(name, rank ?? 0),
          )
        : h("span", { class: "grow", title: note }, name),
      takes === "subjects" &&
        h("input", {
          class: "grow",
          "aria-label": `${name}: of what`,
          placeholder: "Of what?",
          value: `${value}`,
          oninput: subjects,
        }),
      button("Drop", drop, { class: "quiet", "aria-label": `Drop ${name}` }),
    );
  };
  const redraw = () => {
    fill(list, [...taken].map(row));
    tell();
  };
  const take = ({ target }) => {
    const name = target.value.trim();
    target.value = "";
    if (name && !taken.has(name)) taken.set(name, FIRST_PICK[optionOf(name).takes]);
    redraw();
  };
  fill(list, [...taken].map(row));
  const offers = question.options.map(({ name, note }) =>
    h("option", { value: name }, note ? `${name}: ${note}` : name),
  );
  return noted(
    question,
    list,
    offers.length > 0 &&
      h(
        "select",
        { "aria-label": `Add to ${question.label}`, onchange: take },
        h("option", { value: "" }, "Add…"),
        offers,
      ),
    question.free &&
      h("input", {
        "aria-label": `Name another for ${question.label}`,
        placeholder: "Or name your own",
        onchange: take,
      }),
  );
}

const KINDS = { text, number, choice, picks };

export const control = (question, answer, report) => KINDS[question.kind](question, answer, report);
