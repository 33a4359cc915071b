// Refusals as a dealer would put them. The API's own words name fields and routes, and are for a programmer.

import { label } from "../words/labels.js";

const NOUNS = { hands: "hand", shoes: "new shoe", misdeals: "misdeal", rounds: "“no more bets”", bank: "bank's entry" };
const TAB_NOUNS = { collect: "collection", refund: "refund", waive: "waiver", write_off: "write-off" };

const UNNAMED = "Say whose it is: a patron or a seat.";
const NOT_HERE = "This person does not work at this table.";

const BY_CODE = {
  role_required: "This needs a supervisor.",
  second_person_required: "Whoever entered this cannot void it. Another supervisor must.",
  table_not_allowed: NOT_HERE,
  property_not_allowed: NOT_HERE,
  idempotency_key_reused: "It is in the books already. Find it among the last entries, and discard this copy.",
  at_in_future: "Its time is still to come, so this tablet's clock was wrong. Put the time right.",
  already_voided: "This has been voided already.",
  void_newest_first: "Later hands rest on this one. Void the newest first.",
  commission_outstanding: "Tabs were still open at the shuffle. Carry them into the new shoe, and collect them there.",
  commission_forgiven: "This commission was waived. Void the waiver first.",
  exceeds_balance: "That is more than the tab allows.",
  nothing_owed: "Nothing is owed on this tab.",
  reason_required: "Give a reason.",
  patron_required: "Say whose marker it is.",
  tab_unnamed: UNNAMED,
  wager_unowned: UNNAMED,
  missing_punter: UNNAMED,
  missing_banker: "Name the banker.",
  missing_seat: "The bank goes round by seat. Say which.",
  missing_amount: "Say how much is put up.",
  invalid_stake: "A stake is either an amount or banco.",
  needs_cards: "A side bet cannot be settled from these cards. Add their suits, like 7H or KD.",
  bet_not_offered: "This bet is no longer offered at this table.",
  no_bank: "Nobody held the bank.",
  no_bank_offered: "No bank was on offer.",
  bank_moved_on: "Later hands have been played on this bank. Ask a supervisor.",
  unknown_round: "Its “no more bets” is not in the books. Send it again without that.",
  round_ended: "Another hand has settled its bets. If this is a hand of its own, send it again.",
  already_closed: "This shift has been closed already.",
};

export const nounOf = ({ type, body }) =>
  NOUNS[type] ?? TAB_NOUNS[body.action] ?? (body.type ? label(body.type).toLowerCase() : "entry");

/** Keeps the sentences that name no field. If all do, the fields are said as plain words. */
function plainly(/** @type {string} */ detail) {
  const kept = detail.split(/(?<=\.) (?=[A-Z`])/).filter((sentence) => !sentence.includes("`"));
  return kept.join(" ") || detail.replace(/`(.*?)`/g, (_, name) => name.replaceAll("_", " "));
}

/** The same refusal, reworded. Where the fault is a field's, `detail` names the field. */
export function inDealersWords({ code = null, detail, errors = [], status = null }) {
  const worded = errors.map((error) => ({ ...error, detail: BY_CODE[code] ?? plainly(error.detail) }));
  const field = code === "invalid_request" && errors[0]?.pointer?.match(/([a-z_]+)[/\d]*$/)?.[1];
  const whole = field ? `${label(field)}: ${worded[0].detail}` : (BY_CODE[code] ?? plainly(detail));
  return { code, status, detail: whole, errors: worded };
}
