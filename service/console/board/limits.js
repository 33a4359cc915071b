// A table's limits and odds, as its placard gives them.

import { h } from "../ui/dom.js";
import { dotted, label } from "../words/labels.js";
import { asPercent, grouped, withoutZeroCents } from "../words/money.js";

const plain = (amount) => amount && grouped(withoutZeroCents(amount));
const limit = (name, amount) => amount && h("div", h("dt", name), h("dd", plain(amount)));

function range(least, most) {
  if (least && most) return `${plain(least)} to ${plain(most)}`;
  return (least && `From ${plain(least)}`) || (most && `Up to ${plain(most)}`);
}

function odds(/** @type {Api["SideBet"]["pays"]} */ pays) {
  const lines = Object.entries(pays).map(([line, toOne]) => `${line === "win" ? "" : `${label(line)} `}${toOne}:1`);
  return lines.join(", ");
}

const offered = ([bet, { min, max, pays }]) =>
  h("li", h("strong", label(bet)), " ", dotted(odds(pays), range(min, max)));

function houseCut(/** @type {Api["Board"]["rules"]} */ { variant, commission, cagnotte }) {
  if (cagnotte) return `Cagnotte ${asPercent(cagnotte.rate)} of the banker's win`;
  if (variant === "ez") return "No commission. Banker pushes on a three-card 7";
  if (variant === "no_commission") return "No commission. Banker pays half on a 6";
  return `Commission ${asPercent(commission.rate)} on Banker`;
}

export function limits(/** @type {Api["Board"]} */ { rules, currency }) {
  const tie = rules.tie_pays && { tie: { min: rules.tie_min, max: rules.tie_max, pays: { win: rules.tie_pays } } };
  const amounts = [
    limit("Minimum", rules.min_bet),
    limit("Maximum", rules.max_bet),
    limit("Minimum bank", rules.min_bank),
  ];
  return h(
    "section.limits",
    { "aria-label": "Limits" },
    h("h2", `Limits in ${currency}`),
    amounts.some(Boolean) ? h("dl", amounts) : h("p", "No limits are posted."),
    h("ul", h("li", houseCut(rules)), Object.entries({ ...tie, ...rules.side_bets }).map(offered)),
  );
}
