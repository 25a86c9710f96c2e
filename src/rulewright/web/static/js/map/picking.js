// What picking a cell means, and the words for what is in one.

import { get, isGm } from "../api.js";
import { quote, send } from "../commands.js";
import { byId } from "../dom.js";
import { trying } from "../notices.js";
import { table, update } from "../store.js";
import { markAt, same } from "./geometry.js";
import { KINDS } from "./ground.js";
import { onMap } from "./tokens.js";

const standingAt = (cell) => onMap().findLast((who) => same(who.at, cell));

const offeredAt = (cell) => table.aims?.cells.find((each) => same(each.at, cell));

function roomAt([x, y]) {
  const between = (value, one, other) => (value - one) * (value - other) <= 0;
  const holds = ({ corners: [[x1, y1], [x2, y2]] }) => between(x, x1, x2) && between(y, y1, y2);
  return table.map.rooms?.findLast(holds);
}

export function describe(cell) {
  const who = standingAt(cell);
  const lock = table.map.locks?.find((each) => same(each.at, cell));
  const facts = [
    who && `${who.name}${who.status === "up" ? "" : ` (${who.status})`}`,
    KINDS[markAt(table.map, cell)],
    lock && `lock ${lock.lock}`,
    roomAt(cell)?.name,
    offeredAt(cell) && `can ${table.aims.action.label} here`,
    table.aims?.range.some((each) => same(each, cell)) && "in range",
  ];
  return `${cell}: ${facts.filter(Boolean).join(", ")}`;
}

/** The first pick of a target or a cell shows its chances, and the second goes ahead. */
function select(cell) {
  if (same(table.pending?.at, cell)) return send(table.pending.line);
  const who = standingAt(cell);
  const aim = who && table.aims?.aims.find((each) => each.target === who.name);
  if (aim) return update({ pending: { ...aim, at: cell } });
  if (offeredAt(cell)) {
    const { line } = offeredAt(cell);
    update({ pending: { line, at: cell } });
    return trying(async () => {
      const forecast = await get("preview", { line });
      if (table.pending?.line === line) update({ pending: { ...table.pending, ...forecast } });
    });
  }
  return update(who && isGm ? { actor: who.name } : { pending: null });
}

export const isPainting = () => ["Wall", "Floor"].includes(table.tool);

export function pick(cells) {
  const [cell] = cells;
  const lock = byId("lock")?.value;
  if (isPainting()) return send(`${table.tool.toLowerCase()} ${cells.join(" ")}`);
  if (table.tool === "Door") return send(`door ${cell}${lock ? ` lock ${lock}` : ""}`);
  if (table.tool === "March") return send(`march ${quote(table.play.side)} ${cell}`);
  if (table.tool === "Select") return select(cell);
  const who = standingAt(cell);
  if (who?.status === "up") return update({ actor: who.name });
  return table.actor && send(`set ${quote(table.actor)} at ${cell}`);
}
