// The last entries of every kind, each with its state, and the way to have one voided.

import { path } from "../api/client.js";
import { hasRole, session, zoneOf } from "../api/session.js";
import { kindNamed } from "../api/terms.js";
import { outcomeMark } from "../entries/cards.js";
import { openEntry } from "../entries/detail.js";
import { marks, title } from "../entries/summary.js";
import { approverFields } from "../outbox/approval.js";
import { ask } from "../ui/dialogs.js";
import { button, h, redrawer } from "../ui/dom.js";
import { figureColumn, grid, money, textColumn } from "../ui/figures.js";
import { textField } from "../ui/forms.js";
import { badge, empty, panel } from "../ui/panels.js";
import { dotted, holderName, label } from "../words/labels.js";
import { grouped } from "../words/money.js";
import { clockTime, dayAndTime } from "../words/time.js";
import { catchUp, directly, requireAllSent } from "./entering.js";

/** @typedef {import("./model/table-model.js").TableModel} TableModel */
/** @typedef {import("./model/journal.js").Line} Line */

const MOST_SHOWN = 40;
const UNSENT = { waiting: ["To be sent", "warn"], held: ["Held up", "warn"], refused: ["Refused", "bad"] };
const TAB_ENTRIES = {
  collect: "Tab collected",
  refund: "Tab refunded",
  waive: "Tab waived",
  write_off: "Tab written off",
};
const TABLEAU_RESULTS = { player: "won", banker: "lost", tie: "tied" };

/** The back office's, which nobody at the table made or can act on. */
const OFFICE_KINDS = ["opening", "lock", "count", "reassignment"];

/** A round that went in as it should would only double every hand. */
const isWorthALine = (/** @type {Line} */ { kind, unsent, flags }) =>
  kind === "round" ? unsent === "refused" || flags?.length > 0 : !OFFICE_KINDS.includes(kind);

const nameOf = (/** @type {Line} */ line) =>
  ({ commission: TAB_ENTRIES[line.action], round: "No more bets", void: "Void" })[line.kind] ?? title(line);

function detailOf(/** @type {Line} */ line) {
  if (line.kind !== "hand")
    return h("span.clipped", dotted(holderName(line), line.slip && `slip ${line.slip}`, line.reason));
  const result = (side) => line[`${side}_outcome`] && `${label(side)} ${TABLEAU_RESULTS[line[`${side}_outcome`]]}`;
  return line.outcome ? outcomeMark(line.outcome) : dotted(result("right"), result("left"));
}

/** A hand's is what the house won, or took in cagnotte. */
const amountOf = (/** @type {Line} */ line) =>
  line.kind === "hand" ? (line.cagnotte ?? line.win) : (line.amount ?? line.opener ?? line.closer);

function stateOf(/** @type {Line} */ line) {
  if (line.unsent) return badge(UNSENT[line.unsent][0], UNSENT[line.unsent][1]);
  return h("span.marks", !line.voided_by && badge("Recorded", "good"), marks(line));
}

function mayBeVoided(/** @type {Line} */ line) {
  const kind = kindNamed(line.kind);
  return !line.unsent && !line.voided_by && kind?.voided_by.includes("supervisor") && !kind.only_replaced;
}

function askToVoid(/** @type {TableModel} */ model, /** @type {Line} */ line) {
  const send = directly(model, path("/tables/{table}/entries/{seq}/void", line.table, line.seq));
  const isSecondPerson = hasRole("supervisor") && line.actor !== session().me.name;
  const amount = line.kind !== "hand" && amountOf(line);
  const which = dotted(
    nameOf(line),
    clockTime(line.at, zoneOf(line.table)),
    holderName(line),
    amount && grouped(amount),
  );
  async function submit(body) {
    requireAllSent(model);
    await send(body);
  }
  ask({
    title: "Void this entry?",
    about: `${which}. A second entry reverses it, and that cannot be undone.`,
    fields: [textField("/reason", "Reason", "", { required: true, wide: true }), !isSecondPerson && approverFields()],
    action: "Void the entry",
    danger: true,
    submit,
    again: send,
  });
}

function columns(/** @type {TableModel} */ model) {
  const { id, gaming_day: today } = model.view.table;
  const open = (line) => openEntry(id, line.seq, () => catchUp(model));
  const time = (line) => (line.unsent || line.gaming_day === today ? clockTime : dayAndTime)(line.at, zoneOf(id));
  const voiding = (line) => button("Void", () => askToVoid(model, line), { "aria-label": `Void ${nameOf(line)}` });
  return [
    textColumn("What", (line) =>
      line.unsent ? nameOf(line) : button(nameOf(line), () => open(line), { class: "plain link" }),
    ),
    textColumn("Time", time),
    textColumn("Detail", detailOf),
    figureColumn("Amount", (line) => money(amountOf(line))),
    textColumn("State", stateOf),
    textColumn("Undo", (line) => mayBeVoided(line) && voiding(line)),
  ];
}

export function historyPart(/** @type {TableModel} */ model) {
  const list = h("div.history");
  const show = redrawer(list, (lines, isRead) => {
    if (lines.length) return grid(columns(model), lines);
    return empty(isRead ? "Nothing has been entered at this table." : "Waiting for Pitbook…");
  });
  const draw = (/** @type {import("./model/view.js").View} */ { lines, isRead }) =>
    show(lines.filter(isWorthALine).slice(-MOST_SHOWN).reverse(), isRead);
  return { element: panel("Last entries", list), draw };
}
