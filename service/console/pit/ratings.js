// Finding a patron, and reading how much they played and how they fared.

import { get, path } from "../api/client.js";
import { address } from "../shell/addresses.js";
import { h } from "../ui/dom.js";
import { count, figureColumn, grid, money, textColumn, tile } from "../ui/figures.js";
import { dayField, textField } from "../ui/forms.js";
import { filtered, filterForm, pagedList, pagesOf } from "../ui/lists.js";
import { empty, panel } from "../ui/panels.js";
import { counted, dotted } from "../words/labels.js";
import { dayName } from "../words/time.js";

const decimal = (number) => h("span.figure", number?.toFixed(2) ?? "–");
const timePlayed = ({ shoes, hours }) => dotted(counted(shoes, "shoe"), `${hours.toFixed(1)} hours`);

/** @type {(currency: string) => Column<Api["Results"] & {name: string}>[]} */
const resultColumns = (currency) => [
  textColumn(`The patron's result, ${currency}`, (row) => row.name),
  figureColumn("Net", (row) => money(row.net)),
  figureColumn("A shoe", (row) => money(row.per_shoe)),
  figureColumn("An hour", (row) => money(row.per_hour)),
  figureColumn("Average bets a shoe", (row) => decimal(row.per_unit_bet)),
  figureColumn("Average bets an hour", (row) => decimal(row.per_unit_bet_per_hour)),
];

function againstTheHouse(/** @type {Api["Rating"]} */ rating, hands) {
  const { currency } = rating;
  const sum = (title, amount, note, to = null) => tile(title, money(amount, { currency }), note, to);
  return [
    h("h3.prose", `Against the house, in ${currency}`),
    h(
      "div.tiles.totals",
      tile("Hands", count(rating.hands), timePlayed(rating), hands),
      sum("Handle", rating.handle, counted(rating.wagers, "wager"), hands),
      sum("Average bet", rating.average_bet, "Handle for each hand"),
      sum("Patron's net", rating.net, "After commission", hands),
      sum("Theoretical loss", rating.theoretical_loss, "For the bets placed"),
      sum("Luck", rating.luck, "Net, beyond what was expected"),
    ),
    grid(resultColumns(currency), [
      { name: "Before commission", ...rating.before_commission },
      { name: "After commission", ...rating.after_commission },
    ]),
  ];
}

const againstPatrons = (/** @type {Api["Rating"]} */ { currency, player_banked: play }, hands) => [
  h("h3.prose", `Against other patrons, in ${currency}`),
  h(
    "div.tiles.totals",
    tile("Hands", count(play.hands), timePlayed(play), hands),
    tile("Staked", money(play.action, { currency }), "As punter or banker", hands),
    tile("Cagnotte paid", money(play.cagnotte, { currency }), "As banker"),
    tile("Patron's net", money(play.net, { currency }), "After the cagnotte", hands),
  ),
];

async function ratingOf(patron, query) {
  const { ids, totals } = await get(path("/patrons/{patron}/rating", patron), query);
  const hands = ({ currency }, houseBanked) =>
    address("audit", { view: "hands", ...query, patron, currency, house_banked: houseBanked, voided: false });
  const inCurrency = (/** @type {Api["Rating"]} */ rating) =>
    h(
      "div.rating",
      rating.hands > 0 && againstTheHouse(rating, hands(rating, true)),
      rating.player_banked.hands > 0 && againstPatrons(rating, hands(rating, false)),
    );
  return [
    ids.length > 1 && h("p.prose.about", `It gathers the ids ${ids.join(", ")}.`),
    totals.length ? totals.map(inCurrency) : empty("This patron has no wager here on these days."),
  ];
}

function ratingPanel(property, { patron, from, to, q }) {
  const form = filterForm("pit", { view: "ratings", property, q, patron }, [
    dayField("/from", "From gaming day", from),
    dayField("/to", "To gaming day", to),
  ]);
  const others = h("a", { href: address("pit", { view: "ratings", property, q, from, to }) }, "Other patrons");
  return panel(`Rating of ${patron}`, [form, filtered(form, () => ratingOf(patron, { property, from, to }))], others);
}

function patronsPanel(property, { q, from, to }) {
  const kept = { view: "ratings", property, from, to };
  const form = filterForm("pit", kept, textField("/q", "Patron, or a part of the id", q));
  /** @type {Column<Api["PatronId"]>[]} */
  const columns = [
    textColumn("Patron", ({ patron }) => h("a.excerpt", { href: address("pit", { ...kept, q, patron }) }, patron)),
    textColumn("First seen", (row) => dayName(row.first_day)),
    textColumn("Last seen", (row) => dayName(row.last_day)),
    textColumn("Also known as", (row) => h("span.excerpt", row.alias_of ?? row.aliases.join(", "))),
  ];
  const read = pagesOf("/patrons", { property, q });
  const list = pagedList({ read, draw: (patrons) => grid(columns, patrons), noun: ["patron"], form });
  return panel("Patrons", [form, list]);
}

/** @type {Tab} */
export const ratingsTab = {
  view: "ratings",
  title: "Ratings",
  filters: ["from", "to"],
  draw: ({ id }, /** @type {any} */ filters) => (filters.patron ? ratingPanel : patronsPanel)(id, filters),
};
