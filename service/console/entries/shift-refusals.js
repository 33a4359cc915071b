// The API words a refused opener or closer for a program: its times are in UTC, and its way out names JSON fields.

import { Refusal } from "../api/client.js";
import { zoneOf } from "../api/session.js";
import { dayAndTime } from "../words/time.js";

const MOMENT = /\d{4}-\d\d-\d\dT[\d:]+Z/g;
const WAYS_OUT = {
  entries_would_move: "Change the time or, if it is right, tick “Move entries”.",
  shift_overlap: "Shifts cannot overlap: change the time, or correct that shift first.",
  shift_reversed: "Change the time, or correct the shift's other end first.",
};

/** For a `catch`. It keeps the first sentence, which says what is wrong, and gives the form's own way out. */
export const inThePitsWords = (table) => (/** @type {Refusal} */ error) => {
  if (!Object.hasOwn(WAYS_OUT, error.code)) throw error;
  const [fact] = error.message.replace(MOMENT, (moment) => dayAndTime(moment, zoneOf(table))).split(". ");
  throw new Refusal({ ...error, detail: `${fact}. ${WAYS_OUT[error.code]}`, errors: [] });
};
