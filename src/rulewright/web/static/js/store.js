// What the page knows: the parts that the server sends, and what its user has picked.

import { isGm } from "./api.js";

export const table = {
  combatants: [],
  /** Whose actions are shown. */
  actor: null,
  /** The chosen action's targets, cells and range. */
  aims: null,
  /** A target or a cell that is being weighed: its line, chances and area. */
  pending: null,
  tool: "Select",
};

const watchers = [];

export function watch(keys, react) {
  watchers.push({ keys, react });
}

export function update(changes) {
  Object.assign(table, changes);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => key in changes)) react(changes);
  }
}

export const named = (name) => table.combatants.find((who) => who.name === name);

export const mySeat = () => table.seating.seats.find((seat) => seat.name === table.me.seat);

export const myCharacters = () =>
  isGm ? table.combatants.map((who) => who.name) : (mySeat()?.characters ?? []);
