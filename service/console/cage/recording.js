// The forms that record at a cage.

import { get, post } from "../api/client.js";
import { hasRole } from "../api/session.js";
import { go } from "../shell/addresses.js";
import { ask, tell } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { moneyText } from "../ui/figures.js";
import { toast } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { isNegative, magnitude } from "../words/money.js";
import { limitFields, movementFields, settlementFields, tripFields } from "./fields.js";
import { below, placeOf } from "./routes.js";

async function movementsOfMine() {
  const { items } = await get("/cage-movement-types");
  const mine = (/** @type {Api["AllowedTender"][]} */ tenders) =>
    tenders.filter(({ roles }) => hasRole(...roles)).map(({ tender }) => tender);
  return items.map((each) => ({ ...each, tenders: mine(each.tenders) })).filter(({ tenders }) => tenders.length);
}

export async function askForMovement(/** @type {Cage} */ cage, patron, done) {
  ask({
    title: `Record a movement for ${patron}`,
    fields: movementFields({}, cage, await movementsOfMine()),
    action: "Record it",
    submit: (body, key) => post(below(cage, "/movements"), { ...body, patron }, { key }),
    done(/** @type {Entry} */ { seq, type, amount }) {
      toast(`Saved as entry ${seq}: ${label(type).toLowerCase()}, ${moneyText(amount, cage.currency)}.`);
      done();
    },
  });
}

export const askForLimit = (/** @type {Cage} */ cage, /** @type {Api["PatronAccount"]} */ { patron, limit }, done) =>
  ask({
    title: `Set the credit limit of ${patron}`,
    about: `It is now ${moneyText(limit, cage.currency)}. Whoever sets a limit cannot write off the debts under it.`,
    fields: limitFields({}, cage),
    action: "Set the limit",
    submit: (body, key) => post(below(cage, "/limits"), { ...body, patron }, { key }),
    done(/** @type {Entry} */ entry) {
      toast(`Saved as entry ${entry.seq}: a limit of ${moneyText(entry.limit, cage.currency)}.`);
      done();
    },
  });

export const askForTrip = (/** @type {Cage} */ cage, patron = "") =>
  ask({
    title: "Start a trip",
    fields: tripFields({ patrons: [patron] }, cage),
    wide: true,
    action: "Start the trip",
    submit: (body, key) => post(below(cage, "/trips"), body, { key }),
    done: (/** @type {Entry} */ { id }) => go("cage", { ...placeOf(cage), trip: id }),
  });

/** A settlement is worked out when it is recorded, and a hand may have come since the form was opened. */
function tellWhatToPay(/** @type {Entry} */ { seq, patron, tender, difference }, quoted, currency) {
  const sum = moneyText(magnitude(difference), currency);
  const deed = isNegative(difference) ? `${sum} is taken back from ${patron}` : `${sum} is paid to ${patron}`;
  const changed = `The trip changed while the form was open. It had quoted ${moneyText(quoted, currency)}.`;
  tell(
    "The trip is settled",
    difference !== quoted && h("p.callout.warn", changed),
    h("p", h("strong", deed), `. The tender is ${label(tender).toLowerCase()}, and this is entry ${seq}.`),
  );
}

export function askToSettle(/** @type {Cage} */ cage, /** @type {Api["TripPaper"]} */ trip, done) {
  const isOpen = trip.status === "open";
  const due = isOpen ? trip.paid : trip.difference;
  const sum = `${isNegative(due) ? "takes back" : "pays"} ${moneyText(magnitude(due), cage.currency)}`;
  const mismatch = trip.turnover !== trip.volume && " Its turnover is not its volume, so it will be flagged.";
  ask({
    title: `Settle trip ${trip.id}`,
    about: [`As the books stand, this ${sum}${isOpen ? " and ends the trip" : ""}.`, mismatch],
    fields: settlementFields(trip, cage),
    action: "Settle it",
    submit: (body, key) => post(below(cage, "/trips/{trip}/settle", trip.id), body, { key }),
    done(settlement) {
      tellWhatToPay(settlement, due, cage.currency);
      done();
    },
  });
}
