// Money is a decimal string, or a BigInt of the smallest unit. It is never a Number.

const GROUPED = /^-?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/;
const MOST_UNITS = 10n ** 13n;

export const isNegative = (/** @type {string} */ amount) => amount.startsWith("-");
export const isZero = (/** @type {string} */ amount) => !/[1-9]/.test(amount);
export const magnitude = (/** @type {string} */ amount) => amount.replace("-", "");
export const negated = (/** @type {string} */ amount) =>
  isNegative(amount) || isZero(amount) ? magnitude(amount) : `-${amount}`;
export const grouped = (/** @type {string} */ amount) =>
  amount.replace(/\d+/, (whole) => BigInt(whole).toLocaleString("en-US"));

/** A loss goes in brackets, so that it does not rely on colour. */
export const accounting = (/** @type {string} */ amount) =>
  isNegative(amount) ? `(${grouped(magnitude(amount))})` : grouped(amount);

export function toUnits(/** @type {string} */ amount, digits) {
  const [whole, fraction = ""] = amount.split(".");
  return BigInt(whole + fraction.padEnd(digits, "0"));
}

export function fromUnits(/** @type {bigint} */ units, digits) {
  const text = (units < 0n ? -units : units).toString().padStart(digits + 1, "0");
  return (units < 0n ? "-" : "") + (digits ? `${text.slice(0, -digits)}.${text.slice(-digits)}` : text);
}

/** Both amounts come from the API, and so have their currency's digits. */
export function difference(/** @type {string} */ amount, less) {
  const digits = amount.split(".")[1]?.length ?? 0;
  return fromUnits(toUnits(amount, digits) - toUnits(less, digits), digits);
}

export const plus = (/** @type {string} */ amount, /** @type {string} */ more) => difference(amount, negated(more));

export const withoutZeroCents = (/** @type {string} */ amount) => amount.replace(/\.0+$/, "");

/** A typed number without its thousands' separators. An input method for Chinese or Japanese types wide digits. */
export function ungrouped(/** @type {string} */ typed) {
  const text = typed.normalize("NFKC");
  return GROUPED.test(text) ? text.replace(/[, ]/g, "") : text;
}

/** `digits` may be null, where the currency is not known. "12,50" is refused, since it could mean 12.50 or 1,250. */
export function readAmount(/** @type {string} */ typed, digits, { least = 1n } = {}) {
  const [, whole, fraction = ""] = ungrouped(typed).match(/^(-?\d+|(?=\.\d))(?:\.(\d*?)0*)?$/) ?? [];
  if (whole === undefined) throw new RangeError(`Type an amount, like ${fromUnits(125000n, digits ?? 2)}.`);
  const places = digits ?? fraction.length;
  if (fraction.length > places) throw new RangeError(`Use ${places ? `at most ${places}` : "no"} decimals.`);
  const units = toUnits(`${whole}.${fraction}`, places);
  if (least !== null && units < least) throw new RangeError(least ? "Type more than zero." : "Type zero or more.");
  if (units > MOST_UNITS || -units > MOST_UNITS) throw new RangeError("This amount is too large.");
  return fromUnits(units, places);
}

/** A decimal times a power of ten, exactly: "0.0125" shifted by 2 is "1.25". */
export function shifted(/** @type {string} */ decimal, /** @type {number} */ places) {
  const digits = (decimal.split(".")[1]?.length ?? 0) + Math.abs(places);
  return fromUnits(toUnits(decimal, digits), digits - places).replace(/\.0*$|(\.\d*?[1-9])0+$/, "$1");
}

/** A rate as the API writes it, as people say it: "0.0125" is "1.25%". */
export const asPercent = (/** @type {string} */ rate) => `${shifted(rate, 2)}%`;

export function limitsText(/** @type {Table} */ { rules, currency }) {
  const [least, most] = [rules.min_bet, rules.max_bet].map((limit) => limit && grouped(withoutZeroCents(limit)));
  const range = least && most ? `${least} to ${most}` : (least && `From ${least}`) || (most && `Up to ${most}`);
  return range ? `${range} ${currency}` : currency;
}
