// The time by the server's clock. An entry's `at` decides its shoe, shift and day, and a tablet's clock may be wrong.

const STORED_AS = "pitbook.clock-offset";
const HALF_A_SECOND_MS = 500;
const UNCERTAINTY_MS = 2000;

/** Learn from a Date header, which has whole seconds. An offset too small to be sure of counts as none. */
export function noteServerTime(header, askedAt) {
  const answeredAt = Date.now();
  const offset = Date.parse(header) + HALF_A_SECOND_MS - (askedAt + answeredAt) / 2;
  if (Number.isNaN(offset) || answeredAt - askedAt > UNCERTAINTY_MS) return;
  localStorage.setItem(STORED_AS, String(Math.abs(offset) > UNCERTAINTY_MS ? Math.round(offset) : 0));
}

export const now = () => new Date(Date.now() + Number(localStorage.getItem(STORED_AS))).toISOString();
