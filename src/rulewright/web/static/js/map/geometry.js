// Where cells lie, with one cell a unit wide. Odd rows of hexes sit half a cell to the right.

const RADIUS = 1 / Math.sqrt(3);
const ROW = 1.5 * RADIUS;

const round = (number) => Math.round(number * 1000) / 1000;

const square = {
  size: (columns, rows) => [columns, rows],
  centre: ([x, y]) => [x + 0.5, y + 0.5],
  outline: ([x, y]) => `M${x} ${y}h1v1h-1z`,
  cellAt: ([left, top]) => [Math.floor(left), Math.floor(top)],
  facings: 8,
};

const hex = {
  size: (columns, rows) => [columns + 0.5, rows * ROW + RADIUS / 2],
  centre: ([x, y]) => [x + 0.5 + (y & 1) / 2, round(y * ROW + RADIUS)],
  outline(cell) {
    const [x, y] = hex.centre(cell);
    const [side, half] = [round(RADIUS), round(RADIUS / 2)];
    return `M${x} ${round(y - side)}l.5 ${half}v${side}l-.5 ${half}l-.5-${half}v-${side}z`;
  },
  cellAt([left, top]) {
    const away = (cell) => Math.hypot(hex.centre(cell)[0] - left, hex.centre(cell)[1] - top);
    const above = Math.floor((top - RADIUS) / ROW);
    const [one, other] = [above, above + 1].map((y) => [Math.floor(left - (y & 1) / 2), y]);
    return away(one) < away(other) ? one : other;
  },
  facings: 6,
};

export const shapeOf = (map) => (map.grid === "hex" ? hex : square);

export const sizeOf = (map) => shapeOf(map).size(map.rows[0].length, map.rows.length);

export const markAt = (map, [x, y]) => map.rows[y]?.[x];

export const same = (one, other) => Boolean(one && other) && `${one}` === `${other}`;
