// The API's codes as people say them. A code that is not listed reads well enough without its underscores.

const LABELS = {
  baccarat_banque: "Baccarat banque",
  mini_baccarat: "Mini-baccarat",
  buy_in: "Buy-in",
  marker_chips: "Marker repaid in chips",
  marker_cash: "Marker repaid in cash",
  marker_transfer: "Marker sent to the cage",
  over_max: "Over maximum",
  under_min: "Under minimum",
  over_short: "Over/short",
  theoretical_win: "Theoretical",
  cheval: "À cheval",
  shoe: "New shoe",
};

export const label = (code) => LABELS[code] ?? code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");
export const choices = (codes) => codes.map((code) => [code, label(code)]);
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;
export const holderName = ({ patron, seat }) => patron ?? (seat ? `Seat ${seat}` : "");
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export const OUTCOMES = ["player", "tie", "banker"];

export const MOVEMENTS = [
  "buy_in",
  "fill",
  "credit",
  "marker",
  "marker_chips",
  "marker_cash",
  "marker_transfer",
  "mispay_recovery",
];

export const FLAGS = [
  "commission_carried",
  "false_draw",
  "impossible_card",
  "late",
  "misdeal",
  "mispay",
  "no_cards",
  "no_shift",
  "opener_mismatch",
  "out_of_turn",
  "over_max",
  "over_short",
  "overcollected",
  "prior_period",
  "rules_changed",
  "under_min",
  "void",
  "waiver",
];
