// What the dealer has put on the page: names, stakes and cards. Each change gives a new layout.
//
// A stake's row is a seat's number, or "standing 1" and so on where patrons bank. Its text is as it was typed.

/** @typedef {{row: string, bet: string, type: string, text: string}} Stake */
/** @typedef {ReturnType<typeof emptyLayout>} Layout */

const FIRST_SEATS = { baccarat_banque: 10, chemin_de_fer: 9 };

export const emptyLayout = (/** @type {Table} */ table) => ({
  seats: FIRST_SEATS[table.game] ?? 7,
  standing: 0,
  /** By row. @type {Record<string, string>} */
  patrons: {},
  /** A seat's lines below its own, for stakes other than cash. @type {{row: string, type: string}[]} */
  lines: [],
  /** @type {Stake[]} */
  stakes: [],
  /** What Repeat puts up. @type {Stake[]} */
  repeated: [],
  /** The id given at "no more bets", and whether the dealer has unlocked the stakes since. */
  round: null,
  unlocked: false,
  /** @type {import("./cards.js").Felt} */
  felt: [],
  /** The side that the dealer has chosen for the next card. */
  drawing: null,
  /** The idempotency key of the hand on the felt, from its first card on. */
  key: null,
  /** The name on the entries, which holds for as long as whoever typed it is signed in. */
  dealer: { name: "", typedBy: null },
});

export const placeOf = ({ row, bet, type }) => [row, bet, type].join();
export const seatOf = (/** @type {string} */ row) => Number(row) || undefined;
export const rowName = (/** @type {string} */ row) => (seatOf(row) ? `Seat ${row}` : row.replace("s", "S"));

export const rowsOf = (/** @type {Layout} */ { seats, standing }) => [
  ...Array.from({ length: seats }, (_, index) => `${index + 1}`),
  ...Array.from({ length: standing }, (_, index) => `standing ${index + 1}`),
];

/** Each row's own line, which is for cash chips, and then its others. */
export const linesOf = (/** @type {Layout} */ layout) =>
  rowsOf(layout).flatMap((row) => [{ row, type: "cash" }, ...layout.lines.filter((line) => line.row === row)]);

export const isOn = (line) => (each) => each.row === line.row && each.type === line.type;

export const patronAt = (/** @type {Layout} */ layout, row) => layout.patrons[row]?.trim().normalize() || undefined;

/** Where a wager lies, if the layout has a place for it. */
export const rowOf = (/** @type {Layout} */ layout, { seat = null, patron = null }) =>
  rowsOf(layout).find((row) => (seat ? seatOf(row) === seat : patronAt(layout, row) === patron));

export const withPatron = (/** @type {Layout} */ layout, row, name) => ({
  ...layout,
  patrons: { ...layout.patrons, [row]: name },
});

export function withLine(/** @type {Layout} */ layout, { row, type }) {
  const has = linesOf(layout).some(isOn({ row, type }));
  return has ? layout : { ...layout, lines: [...layout.lines, { row, type }] };
}

export function withoutLine(/** @type {Layout} */ layout, line) {
  const others = (list) => list.filter((each) => !isOn(line)(each));
  return { ...layout, lines: others(layout.lines), stakes: others(layout.stakes) };
}

/** These and no others. One with no text is taken down. */
export const withStakes = (/** @type {Layout} */ layout, /** @type {Stake[]} */ stakes) => ({
  ...stakes.reduce(withLine, layout),
  stakes: stakes.filter(({ text }) => text.trim()),
});

export const withStake = (/** @type {Layout} */ layout, /** @type {Stake} */ stake) =>
  withStakes(layout, [...layout.stakes.filter((each) => placeOf(each) !== placeOf(stake)), stake]);

export const withFelt = (/** @type {Layout} */ layout, felt) => ({
  ...layout,
  felt,
  drawing: null,
  key: felt.length ? layout.key : null,
});

/** After a hand that is safely stored. Only the `pushed` stakes stay up. */
export const swept = (/** @type {Layout} */ layout, /** @type {Stake[]} */ pushed) => ({
  ...withFelt(layout, []),
  stakes: pushed,
  repeated: layout.stakes.length ? layout.stakes : layout.repeated,
  round: null,
});
