// One shift, with the ways to put its opener, closer and count right.

import { readEntry } from "../api/books.js";
import { get, path, post } from "../api/client.js";
import { hasRole, tableNamed, zoneOf } from "../api/session.js";
import { entriesBehind } from "../audit/addresses.js";
import { ownSum } from "../entries/amounts.js";
import { entryLink } from "../entries/detail.js";
import { requestFields } from "../entries/request-fields.js";
import { inThePitsWords } from "../entries/shift-refusals.js";
import { title } from "../entries/summary.js";
import { voidButtons } from "../entries/voiding.js";
import { reloadPage } from "../shell/addresses.js";
import { learnOfBook } from "../shell/sign-in.js";
import { ask, openDialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { count, figureColumn, grid, leading, money, textColumn } from "../ui/figures.js";
import { awaited, badge, facts, toast } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { dayAndTime, dayName } from "../words/time.js";
import { houseBanks } from "./table-card.js";

/** Only what came last in a shift can be taken back. */
const LAST_BOUND = { open: "opener", closed: "closer" };

export const shiftStatus = (/** @type {Shift} */ { status }) =>
  badge(label(status), { open: "good", closed: "warn" }[status]);

/** A shift that was entered after later ones already has its end. */
function askForCloser(/** @type {Shift} */ { table, shift, closed_at: at }) {
  ask({
    title: `Close ${table}, shift ${shift}`,
    fields: requestFields("closer", { at }, tableNamed(table)),
    action: "Close the shift",
    async submit(body, key) {
      await post(path("/tables/{table}/shifts/{shift}/close", table, shift), body, { key }).catch(
        inThePitsWords(table),
      );
      toast(`Shift ${shift} of ${table} is closed.`);
      reloadPage();
    },
  });
}

function shiftFacts(/** @type {Api["ShiftReport"]} */ shift) {
  const { table, currency } = shift;
  const behind = (filters) => entriesBehind({ table, shift: shift.shift, ...filters });
  const takings = houseBanks(shift) ? "win" : "cagnotte";
  return facts([
    ["Gaming day", dayName(shift.gaming_day)],
    ["Hands", leading(behind({ figure: "hands" }), count(shift.hands))],
    [label(takings), money(shift[takings], { currency, to: behind({ figure: takings }) })],
    [
      "Tray should hold",
      shift.status === "open" && money(shift.tray.expected, { currency, to: behind({ account: "tray" }) }),
    ],
  ]);
}

/** @returns {Column<Entry>[]} */
const boundColumns = (/** @type {Shift} */ { table, currency, status }) => [
  textColumn("Entry", (entry) => entryLink(title(entry), entry)),
  textColumn("Time", (entry) => dayAndTime(entry.at, zoneOf(table))),
  textColumn("Recorded by", (entry) => h("span.excerpt", entry.actor)),
  figureColumn(`Amount, ${currency}`, (entry) => money(ownSum(entry).amount)),
  textColumn("Put right", (entry) =>
    h("div.controls", voidButtons(entry, reloadPage, { alone: entry.kind === LAST_BOUND[status] })),
  ),
];

export function openShift({ table, shift: number }) {
  async function load() {
    const [shift] = await Promise.all([get(path("/tables/{table}/shifts/{shift}", table, number)), learnOfBook(table)]);
    const seqs = [shift.opener_seq, shift.closer_seq, shift.count_seq].filter(Boolean);
    const bounds = await Promise.all(seqs.map((seq) => readEntry(table, seq)));
    const close = !shift.closer_seq && hasRole("supervisor") && button("Close the shift", () => askForCloser(shift));
    const all = h("a", { href: entriesBehind({ table, shift: number }) }, "All its entries");
    return h(
      "div.entry",
      h("div.entry-head", shiftStatus(shift), all, h("div.controls", close)),
      shiftFacts(shift),
      grid(boundColumns(shift), bounds),
    );
  }
  openDialog(`${table}, shift ${number}`, awaited(load), { wide: true });
}
