// Sending a command, through lost connections and questions about real dice.

import { Refusal, pause, post } from "./api.js";
import { askForDice } from "./dice-prompt.js";
import { byId } from "./dom.js";
import { trying } from "./notices.js";
import { update, watch } from "./store.js";

const RETRIES = [500, 1500, 4000];

let earlier = Promise.resolve();
let unanswered = null;

export const quote = (name) =>
  /^\p{L}[\p{L}\d'-]*$/u.test(name) && name.toLowerCase() !== "dice"
    ? name
    : `"${name.replace(/["“”]/g, "")}"`;

/** Gives the reply, or nothing if the command was refused or dropped. */
export async function send(line) {
  // Tapping again while nothing seems to have happened is impatience, and no second wish.
  if (line === unanswered) return undefined;
  unanswered = line;
  const attempt = { line, answers: [], real_dice: byId("real").control.checked };
  const mine = earlier.then(() => trying(() => carryOut(attempt)));
  earlier = Promise.allSettled([mine]);
  const reply = await mine.finally(() => {
    if (unanswered === line) unanswered = null;
  });
  if (reply) update({ reply, pending: null });
  return reply;
}

watch(["log"], ({ log }) => {
  if (log.entries.length) unanswered = null;
});

async function carryOut(attempt) {
  const reply = await deliver(attempt);
  if (reply.ok) return reply;
  if (!reply.wanted) {
    if (reply.unfinished && reply.unfinished.line !== attempt.line)
      return carryOut(reply.unfinished);
    throw new Refusal(reply);
  }
  const answers = [...attempt.answers];
  const said = await askForDice(reply, reply.wanted.problem ? answers.pop() : null);
  if (said === "cancel" && !reply.unfinished) return undefined;
  if (said === "cancel" || said === "rest")
    return carryOut({ ...attempt, answers, roll_rest: true });
  return carryOut({ ...attempt, answers: [...answers, said] });
}

/** The id stays the same on every try, so the server acts once however many arrive. */
async function deliver(attempt) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  for (const wait of [...RETRIES, null]) {
    try {
      return await post("commands", { ...attempt, id });
    } catch (error) {
      if (error instanceof Refusal) return error.reply;
      if (wait === null) throw error;
      await pause(wait);
    }
  }
}
