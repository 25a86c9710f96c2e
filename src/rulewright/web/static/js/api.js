// Talking to the server. A refusal is thrown as a Refusal, with the server's own sentence.

export const isGm = document.body.dataset.viewer !== "player";

export class Refusal extends Error {
  constructor(reply) {
    super(reply.error);
    this.reply = reply;
  }
}

export function address(path, query = {}) {
  return `/api/${path}?${new URLSearchParams(isGm ? query : { ...query, player: "" })}`;
}

async function answer(response) {
  if (response.status >= 500) {
    throw new Refusal({ error: "The table hit a fault. Its cause is in the server's terminal." });
  }
  const reply = await response.json();
  if (!response.ok) throw new Refusal(reply);
  return reply;
}

export const get = async (path, query) => answer(await fetch(address(path, query)));

export async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  return answer(
    await fetch(address(path), { method: "POST", headers, body: JSON.stringify(body) }),
  );
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * For look-ups that follow typing or play: one runs at a time, and those asked for meanwhile
 * become one more. `work` is given a test of whether its answer is still wanted.
 */
export function newest(work, onError) {
  let asked = 0;
  let running = false;
  return async () => {
    asked += 1;
    if (running) return;
    running = true;
    for (let mine = 0; mine !== asked; await pause(120)) {
      mine = asked;
      await work(() => mine === asked).catch(onError);
    }
    running = false;
  };
}
