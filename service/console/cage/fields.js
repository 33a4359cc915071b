// The fields of each route that records an entry at a cage. They serve to make one, and to replace one.

import { codesOf } from "../api/terms.js";
import { following, rowsField, section } from "../ui/fieldsets.js";
import * as forms from "../ui/forms.js";
import { choices } from "../words/labels.js";
import { zoneAt } from "./routes.js";

const { choiceField, dayField, demandedField, moneyField, momentField, percentField, textField } = forms;
const BROUGHT_FORWARD = "brought_forward";
const BASES = [
  ["turnover", "Turnover: chips bought, less returned"],
  ["volume", "Volume: chips lost at the tables"],
];

const amountField = (name, title, value, /** @type {Cage} */ { digits, currency }, options = {}) =>
  moneyField(name, title, value, { digits, currency, required: true, ...options });
const patronField = (body) => textField("/patron", "Patron", body.patron, { required: true });
const reasonField = (body, required = false) => textField("/reason", "Reason", body.reason, { required, wide: true });

/** `body.at` is that of the entry which is replaced, if there is one. */
const timeField = (body, cage, title = "Time") =>
  momentField("/at", title, zoneAt(cage), { value: body.at, hint: !body.at && "Left empty, it is now." });

/** Every pair, for a form that has not asked which of them go together. The server refuses the others. */
const anyMovement = () =>
  codesOf("CageMovementType").map((type) => ({ type, needs_reason: false, tenders: codesOf("Tender") }));

/** @param {{type: string, needs_reason: boolean, tenders: string[]}[]} allowed */
export function movementFields(body, /** @type {Cage} */ cage, allowed) {
  const byTender = (type, tender) => [
    timeField({ at: body.at ?? (tender === BROUGHT_FORWARD ? cage.opens_at : null) }, cage),
    type === "marker" &&
      tender === BROUGHT_FORWARD &&
      dayField("/issued", "Issued on", body.issued, { hint: "It ages from this day." }),
  ];
  function byType(type) {
    const { tenders, needs_reason } = allowed.find((each) => each.type === type) ?? {};
    if (!tenders) return null;
    const tender = demandedField("/tender", "Tender", body.tender, choices(tenders), {
      hint: "What the patron pays, or is paid, in.",
    });
    return [following(tender, (chosen) => byTender(type, chosen)), reasonField(body, needs_reason)];
  }
  const types = choices(allowed.map(({ type }) => type));
  const [type, others] = following(demandedField("/type", "Type", body.type, types), byType);
  return [type, amountField("/amount", "Amount", body.amount, cage), others];
}

export const limitFields = (body, /** @type {Cage} */ cage) => [
  amountField("/limit", "Credit limit", body.limit, cage, { least: 0n, hint: "Zero ends the patron's credit." }),
  timeField(body, cage),
  reasonField(body),
];

export function tripFields({ terms = {}, ...body }, /** @type {Cage} */ cage) {
  const { programme, commission, basis, withholding, rebate } = /** @type {Api["Terms"]} */ (terms);
  const patron = (id) => textField("", "Patron", id, { required: true });
  const tier = ({ from, rate }) => [
    amountField("/from", "From a house win of", from, cage, { least: 0n }),
    percentField("/rate", "Rebate", rate, { required: true }),
  ];
  return [
    textField("/id", "Trip's id", body.id, { required: true }),
    timeField(body, cage, "Starts"),
    rowsField("/patrons", "Party", body.patrons, patron, { one: "patron", blank: "" }),
    section(
      "Terms",
      textField("/terms/programme", "Programme", programme),
      percentField("/terms/commission", "Commission", commission),
      choiceField("/terms/basis", "On", basis, BASES),
      percentField("/terms/withholding", "Tax withheld from it", withholding),
      rowsField("/terms/rebate", "Rebate on losses", rebate, tier, { one: "tier" }),
    ),
  ];
}

const payableField = (body) =>
  demandedField(
    "/tender",
    "Tender",
    body.tender,
    choices(codesOf("Tender").filter((code) => code !== BROUGHT_FORWARD)),
  );

export const settlementFields = (/** @type {Api["TripPaper"]} */ { patrons }, cage) => [
  payableField({}),
  patrons.length > 1 &&
    demandedField(
      "/patron",
      "Patron",
      null,
      patrons.map((id) => [id, id]),
    ),
  timeField({}, cage),
];

/** By route. Unlike a new entry, a replacement can name another patron. */
export const CAGE_FIELDS = {
  movements: (body, cage) => [patronField(body), movementFields(body, cage, anyMovement())],
  limits: (body, cage) => [patronField(body), limitFields(body, cage)],
  trips: tripFields,
  "trips/{trip}/settle": (body, cage) => [patronField(body), payableField(body), timeField(body, cage)],
};
