// The API's codes as people say them. A code that is not listed reads well enough without its underscores.

const LABELS = {
  mini_baccarat: "Mini-baccarat",
  ez: "EZ",
  burn: "Burn card",
  buy_in: "Buy-in",
  marker_chips: "Marker repaid in chips",
  marker_cash: "Marker repaid in cash",
  marker_transfer: "Marker sent to the cage",
  transfer: "Marker from a table",
  rolling_out: "Rolling chips bought",
  rolling_in: "Rolling chips returned",
  write_off: "Write-off",
  over_max: "Over maximum",
  under_min: "Under minimum",
  past_posted: "Past-posted",
  over_short: "Over/short",
  theoretical_win: "Theoretical",
  non_rolling_drop: "Non-rolling drop",
  non_rolling_win: "Non-rolling win",
  non_rolling_hold: "Non-rolling hold",
  cheval: "À cheval",
  shoe: "New shoe",
  rules: "Change of rules",
  min_bet: "Minimum bet",
  max_bet: "Maximum bet",
  setup: "Set-up",
};

export const label = (code) => LABELS[code] ?? code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");
export const choices = (codes) => codes.map((code) => [code, label(code)]);
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;
export const holderName = ({ patron, seat }) => patron ?? (seat ? `Seat ${seat}` : "");
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
