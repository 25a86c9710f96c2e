// The server's stream of changes. Each connection starts with the whole table.

import { address } from "./api.js";
import { byId } from "./dom.js";
import { table, update } from "./store.js";

// The server speaks every 15 seconds. A phone that has slept may never learn that it stopped.
const SILENCE = 40_000;
const RETRY = 3_000;

let source;
let timer;

function reconnectIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(connect, milliseconds);
}

export function connect() {
  source?.close();
  source = new EventSource(address("events"));
  reconnectIn(SILENCE);
  source.onmessage = (event) => {
    const changes = JSON.parse(event.data);
    if (changes.me && table.me && changes.me.table !== table.me.table) return location.reload();
    byId("offline").hidden = true;
    reconnectIn(SILENCE);
    update(changes);
  };
  source.onerror = () => {
    byId("offline").hidden = false;
    if (source.readyState === EventSource.CLOSED) reconnectIn(RETRY);
  };
}

addEventListener("online", connect);
document.addEventListener("visibilitychange", () => document.hidden || connect());
