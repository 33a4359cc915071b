// Where a figure leads.

import { address } from "../shell/addresses.js";

/**
 * The entries behind a figure, with their totals. The filters are those of `GET /v1/entries`.
 * With `figure` or `account`, each entry shows what it adds to that one.
 */
export const entriesBehind = (filters) => address("audit", { view: "entries", ...filters });

/** The page works out when today began each time that it is opened, so a bookmark of this serves on any day. */
export const recordedToday = (filters) => entriesBehind({ ...filters, recorded_from: "today" });
