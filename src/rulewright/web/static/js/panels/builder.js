// Building a character. The server reviews every change, so points and problems keep up.

import { newest, post } from "../api.js";
import { button, fill, h } from "../dom.js";
import { bar } from "../health.js";
import { complain, trying } from "../notices.js";
import { closePanel, openPanel } from "./panel.js";
import { control } from "./questions.js";

function verdict({ points, problems, derived }) {
  return [
    points && [
      h("b", {}, `Points: ${points.text}`),
      bar(Math.min(1, points.spent / points.budget), points.spent > points.budget && "low"),
    ],
    h("small", {}, derived.map(([label, text]) => `${label} ${text}`).join(" · ")),
    h(
      "ul",
      { class: "problems" },
      problems.map((each) => h("li", {}, each)),
    ),
  ];
}

export function showBuilder() {
  let draft = {};
  /** By key: the question as it was drawn, and its control. */
  const drawn = new Map();
  const questions = h("div", { class: "questions" });
  const review = h("div", { class: "facts", "aria-live": "polite" });

  function show(build) {
    for (const question of build.questions) {
      const [asked, before] = [JSON.stringify(question), drawn.get(question.key)];
      // A control is redrawn only when another answer has changed it, never under a finger.
      if (before && (before.asked === asked || before.node.contains(document.activeElement)))
        continue;
      const node = control(question, draft.answers[question.key], (answer) => {
        draft.answers[question.key] = answer;
        recheck();
      });
      if (before) before.node.replaceWith(node);
      else questions.append(node);
      drawn.set(question.key, { asked, node });
    }
    fill(review, verdict(build));
  }

  const recheck = newest(async (isWanted) => {
    const build = await post("builder", draft);
    if (isWanted()) show(build);
  }, complain);

  const begin = (random) =>
    trying(async () => {
      const build = await post("builder", { random });
      draft = { seed: build.seed, answers: build.answers };
      // Where several may be ticked, one that starts ticked would be kept by mistake.
      const several = build.questions.filter(({ kind, most }) => kind === "choice" && most > 1);
      if (!random) for (const { key } of several) delete draft.answers[key];
      drawn.clear();
      fill(questions);
      show(build);
    });

  const finish = () => trying(() => post("characters", draft).then(closePanel));
  const buttons = h(
    "div",
    { class: "row" },
    button("Join the party", finish, { class: "primary" }),
    button("Surprise me", () => begin(true)),
  );
  openPanel("Build a character", [questions, h("footer", {}, review, buttons)]);
  begin(false);
}
