// Telling the user what went wrong, wherever they are looking.

import { Refusal } from "./api.js";
import { byId } from "./dom.js";

const slot = () => document.querySelector("dialog[open] [role=alert]") ?? byId("toast");

export function clearNotice() {
  slot().textContent = "";
}

export function complain(error) {
  // A fetch that gets no answer fails with a TypeError, but so does a slip in our own code.
  const isLost = error instanceof TypeError && /fetch|network|load/i.test(error.message);
  if (!(error instanceof Refusal) && !isLost) throw error;
  slot().textContent = isLost
    ? "The table cannot be reached. Try again in a moment."
    : error.message;
}

/** Carry out something that the server may refuse. */
export function trying(work) {
  clearNotice();
  return work().catch(complain);
}

byId("toast").addEventListener("click", clearNotice);
