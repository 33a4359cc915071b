// The five roads, drawn from the cells that the server lays out.

import { h, svg } from "../ui/dom.js";
import { label } from "../words/labels.js";

const ROWS = 6;
const SIZE = 20;
const MIDDLE = SIZE / 2;

const disc = (kind, r) => svg(`circle.${kind}`, { cx: MIDDLE, cy: MIDDLE, r });
const slash = () => svg("path.slash", { d: `M4 ${SIZE - 4} ${SIZE - 4} 4` });
const letter = (text) => svg("text", { x: MIDDLE, y: MIDDLE }, text);

const ROADS = {
  bead_plate: { columns: 24, mark: ({ outcome }) => [disc("solid", 9), letter(label(outcome)[0])] },
  big_road: { columns: 24, mark: ({ ties }) => [disc("ring", 7), ties > 0 && slash(), ties > 1 && letter(ties)] },
  big_eye_boy: { columns: 40, mark: () => disc("ring", 6.5) },
  small_road: { columns: 40, mark: () => disc("solid", 7.5) },
  cockroach_pig: { columns: 40, mark: slash },
};

function road(name, /** @type {(Api["Bead"] & Api["Mark"])[]} */ cells) {
  const { columns, mark } = ROADS[name];
  const [width, height] = [columns * SIZE, ROWS * SIZE];
  // As on a table's display, a long road scrolls to keep its newest columns in view.
  const first = Math.max(0, ...cells.map((cell) => cell.column + 1 - columns));
  const lines = [
    ...Array.from({ length: columns + 1 }, (_, column) => `M${column * SIZE} 0V${height}`),
    ...Array.from({ length: ROWS + 1 }, (_, row) => `M0 ${row * SIZE}H${width}`),
  ];
  const marks = cells
    .filter((cell) => cell.column >= first)
    .map((cell) => {
      const transform = `translate(${(cell.column - first) * SIZE} ${cell.row * SIZE})`;
      return svg("g", { class: cell.outcome ?? cell.colour, transform }, mark(cell));
    });
  const attributes = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label(name) };
  const drawing = svg("svg", attributes, svg("path.lines", { d: lines.join("") }), marks);
  return h("figure.road", { class: name }, h("figcaption", label(name)), drawing);
}

export const roads = (cells) => h("div.roads", ...Object.keys(ROADS).map((name) => road(name, cells?.[name] ?? [])));
