// The command line: the terminal's language, with the next words and the chance shown as you type.

import { get, isGm, newest } from "./api.js";
import { chance, downs } from "./chances.js";
import { send } from "./commands.js";
import { button, byId, fill, h } from "./dom.js";
import { complain } from "./notices.js";
import { showCombatant } from "./panels/combatant.js";
import { showRules } from "./panels/rules.js";
import { table, update, watch } from "./store.js";

const input = byId("line");
const typed = [];
let recalled = 0;

const advise = newest(async (isWanted) => {
  const line = input.value;
  const [words, preview] = line.trim()
    ? await Promise.all([get("completions", { line }), get("preview", { line })])
    : [[], {}];
  if (!isWanted()) return;
  fill(
    byId("completions"),
    words.map((each) => button(each.word, () => write(each.line))),
  );
  const isHalfAWord = words.length > 0 && !line.endsWith(" ");
  const why = preview.why_not && !isHalfAWord && h("small", {}, preview.why_not);
  fill(byId("preview"), why, chance(preview), downs({ down: preview.down }));
  update({ glance: preview.area });
}, complain);

function write(line) {
  input.value = line;
  input.focus();
  advise();
}

input.addEventListener("input", advise);

input.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Escape") write("");
  if (!step) return;
  event.preventDefault();
  recalled = Math.max(0, Math.min(typed.length, recalled + step));
  write(typed[recalled] ?? "");
});

byId("command").addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = input.value;
  if (!line.trim()) return;
  recalled = typed.push(line);
  if ((await send(line)) && input.value === line) write("");
});

watch(["draft"], () => {
  update({ tab: "play" });
  write(table.draft);
});

watch(["reply"], () => {
  const { logged, text, view, result } = table.reply;
  byId("output").textContent = logged ? "" : text.join("\n");
  if (view === "sheet") showCombatant(result.name);
  if (view === "rules") showRules(result.words);
  if (view === "status") update({ tab: "roster" });
});

watch(["seating"], () => {
  const isAllowed = isGm || table.seating.typed_dice;
  byId("real").hidden = !isAllowed;
  byId("real").control.checked &&= isAllowed;
});
