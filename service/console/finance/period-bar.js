// The way from one period to another.

import { address, go } from "../shell/addresses.js";
import { dayPicker } from "../ui/day-picker.js";
import { button } from "../ui/dom.js";
import { segments } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { todayAt } from "../words/time.js";
import { daysOn, kindOf, periodOf } from "./periods.js";

/** `shown` is a report or a readiness. A revision belongs to its day, so it is dropped on the way. */
export function periodControls(/** @type {Owner} */ { property }, parameters, shown, kinds) {
  const { period, first_day: first, last_day: last } = shown;
  const [kind, today] = [kindOf(period), todayAt(property)];
  const anchor = first <= today && today <= last ? today : last;
  const holding = (day, of = kind) => ({ ...parameters, revision: null, period: periodOf(of, day, property) });
  const step = (text, name, day) =>
    button(text, () => go("finance", holding(day)), { "aria-label": `${name} ${kind}` });
  return [
    segments(
      "Period",
      kinds.map((each) => [label(each), address("finance", holding(anchor, each)), each === kind]),
    ),
    step("‹", "Previous", daysOn(first, -1)),
    dayPicker("Go to a day", anchor, (day) => go("finance", holding(day))),
    step("›", "Next", daysOn(last, 1)),
  ];
}
