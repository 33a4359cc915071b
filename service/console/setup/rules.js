// A table's rules as fields, with the house's edge on each bet as the server works it out from what is typed.

import { post, Refusal } from "../api/client.js";
import { codesOf } from "../api/terms.js";
import { fill, h } from "../ui/dom.js";
import { following, section } from "../ui/fieldsets.js";
import { percent } from "../ui/figures.js";
import * as forms from "../ui/forms.js";
import { explain } from "../ui/panels.js";
import { oneAtATime } from "../ui/polling.js";
import { choices, label } from "../words/labels.js";

/** @typedef {Api["RulesPreview"]} Preview */

const MAIN_BETS = ["player", "banker", "tie"];

/** @returns {Promise<Preview>} */
export const previewOf = ({ game, currency, rules = null }) => post("/rules/preview", { game, currency, rules });

/** The makers of the fields below `/rules`. A limit that is left empty is lifted. */
function makers(/** @type {Preview} */ { currency, digits }) {
  const amount = (name, title, value, more = {}) =>
    forms.moneyField(`/rules/${name}`, title, value, { currency, digits, ...more });
  return {
    amount,
    limit: (name, title, value) => amount(name, title, value, { clears: true, placeholder: "No limit" }),
    rate: (name, title, value) => forms.percentField(`/rules/${name}`, title, value, { required: true }),
    odds: (name, title, value) => forms.decimalField(`/rules/${name}`, title, value, { required: true, unit: "to 1" }),
    choice: (name, title, value, codes) => forms.choiceField(`/rules/${name}`, title, value, choices(codesOf(codes))),
  };
}

const edgeOf = (bet) => h("p.wide.about", `${label(bet)}: house edge `, h("output", { "data-edge": bet }));

/** The box is the bet itself: unticked it withdraws the bet, and ticked it gives way to the fields that follow it. */
function sideBetFields(/** @type {Preview} */ preview, /** @type {Api["PricedBet"]} */ { bet, offered, pays }) {
  const { limit, odds } = makers(preview);
  const { min, max } = preview.rules.side_bets[bet] ?? {};
  const box = h("input", { type: "checkbox", checked: offered });
  forms.named(`/rules/side_bets/${bet}`, box, () => (box.checked ? {} : null));
  const terms = () => [
    Object.entries(pays).map(([line, to]) =>
      odds(`side_bets/${bet}/pays/${line}`, line === "win" ? "Pays" : label(line), to),
    ),
    limit(`side_bets/${bet}/min`, "Minimum", min),
    limit(`side_bets/${bet}/max`, "Maximum", max),
  ];
  const title = h("span", label(bet), h("span.about", " · house edge ", h("output", { "data-edge": bet })));
  const offer = h("div.field.check.wide", h("label", box, title));
  return h(
    "div.fields.wide",
    { role: "group", "aria-label": label(bet) },
    following(offer, (isOffered) => isOffered && terms()),
  );
}

/** The commission's and the cagnotte's are alike. */
function roundingFields(/** @type {Preview} */ preview, name) {
  const { amount, choice } = makers(preview);
  return [
    amount(`${name}/step`, "In steps of", preview.rules[name].step, { required: true }),
    choice(`${name}/rounding`, "Rounded", preview.rules[name].rounding, "Rounding"),
  ];
}

function houseFields(/** @type {Preview} */ preview) {
  const { rules, bets } = preview;
  const { limit, rate, odds, choice } = makers(preview);
  const commission = [
    choice("commission/method", "Commission", rules.commission.method, "CommissionMethod"),
    rate("commission/rate", "Commission rate", rules.commission.rate),
    roundingFields(preview, "commission"),
  ];
  return [
    limit("tie_min", "Tie minimum", rules.tie_min),
    limit("tie_max", "Tie maximum", rules.tie_max),
    limit("max_differential", "Most between the sides", rules.max_differential),
    choice("over_limit", "A bet over its maximum", rules.over_limit, "OverLimit"),
    section(
      "Pays",
      odds("tie_pays", "Tie pays", rules.tie_pays),
      following(choice("variant", "Variant", rules.variant, "Variant"), (name) => name === "standard" && commission),
      MAIN_BETS.map(edgeOf),
    ),
    section(
      "Side bets",
      bets.filter(({ bet }) => !MAIN_BETS.includes(bet)).map((priced) => sideBetFields(preview, priced)),
    ),
  ];
}

function bankFields(/** @type {Preview} */ preview) {
  const { min_bank: leastBank, cagnotte } = preview.rules;
  const { limit, rate } = makers(preview);
  return [
    limit("min_bank", "Smallest bank", leastBank),
    section(
      "Cagnotte",
      rate("cagnotte/rate", "Rate", cagnotte.rate),
      cagnotte.unlimited_rate && rate("cagnotte/unlimited_rate", "Rate of an unlimited bank", cagnotte.unlimited_rate),
      roundingFields(preview, "cagnotte"),
    ),
  ];
}

const edgeText = (edge) => [percent(edge), edge < 0 && h("strong.loss", " It favours the patron.")];

/** They read as a request's `rules`. */
export function rulesFields(/** @type {Preview} */ preview) {
  const { limit } = makers(preview);
  const trouble = h("p.wide.about", { role: "status" });
  const fields = h(
    "div.fields.wide",
    forms.wholeField("/rules/decks", "Decks", preview.rules.decks, { required: true }),
    limit("min_bet", "Minimum bet", preview.rules.min_bet),
    limit("max_bet", "Maximum bet", preview.rules.max_bet),
    preview.bets.length ? houseFields(preview) : bankFields(preview),
    trouble,
  );
  function showEdges(/** @type {Preview["bets"]} */ bets) {
    for (const output of fields.querySelectorAll("output")) {
      fill(output, edgeText(bets.find(({ bet }) => bet === output.dataset.edge)?.edge));
    }
  }
  async function reprice() {
    try {
      showEdges((await previewOf({ ...preview, rules: forms.readForm(fields).rules })).bets);
      fill(trouble);
    } catch (error) {
      showEdges([]);
      fill(trouble, error instanceof Refusal ? `No edges yet. ${error.message}` : explain(error));
    }
  }
  showEdges(preview.bets);
  if (preview.bets.length) fields.addEventListener("change", oneAtATime(reprice));
  return fields;
}
