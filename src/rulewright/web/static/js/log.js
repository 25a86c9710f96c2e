// The log: new entries as they come, older ones on request, and the last few beside the actions.

import { get } from "./api.js";
import { byId, fill } from "./dom.js";
import { entryNode, spoken } from "./entries.js";
import { trying } from "./notices.js";
import { watch } from "./store.js";

const LATEST = 2;

const list = byId("entries");
const frame = byId("log-frame");
let entries = [];
let before = null;

function filter() {
  const words = byId("log-search").value.toLowerCase();
  for (const node of list.children) node.hidden = !node.textContent.toLowerCase().includes(words);
}

function offerEarlier(number) {
  before = number;
  byId("earlier").hidden = !before;
}

// The log keeps to its end, until its reader scrolls back.
let isFollowing = true;
let lastTop = 0;

function toEnd() {
  isFollowing = true;
  frame.scrollTo(0, frame.scrollHeight);
}

frame.addEventListener("scroll", () => {
  const isAtEnd = frame.scrollHeight - frame.scrollTop - frame.clientHeight < 40;
  isFollowing = isAtEnd || (isFollowing && frame.scrollTop >= lastTop);
  lastTop = frame.scrollTop;
});

new ResizeObserver(() => isFollowing && toEnd()).observe(frame);

watch(["log"], ({ log, me }) => {
  while (entries.at(-1)?.number > log.keep) {
    entries.pop();
    list.lastChild.remove();
  }
  entries.push(...log.entries);
  list.append(...log.entries.map(entryNode));
  fill(byId("latest"), entries.slice(-LATEST).reverse().map(entryNode));
  if (me) offerEarlier(log.before);
  else byId("announcer").textContent = log.entries.map(spoken).join(" ");
  if (byId("log-search").value) filter();
  if (isFollowing) toEnd();
});

// A new game opens with whatever its encounter tells the game master.
watch(["me"], ({ log, scene }) => {
  if (scene && !log.entries.length) byId("opening").textContent = scene.notes.join("\n");
});

watch(["reply"], ({ reply: { logged, result } }) => {
  if (logged) toEnd();
  // On a phone, how one's own roll went may be below the targets.
  if (logged && "success" in result) byId("latest").scrollIntoView({ block: "nearest" });
});

byId("log-search").addEventListener("input", filter);

byId("earlier").addEventListener("click", () =>
  trying(async () => {
    const page = await get("log", { before });
    const older = page.entries.filter((each) => !(each.number >= entries[0]?.number));
    entries = [...older, ...entries];
    list.prepend(...older.map(entryNode));
    offerEarlier(page.before);
    filter();
  }),
);
