// The buttons that save a report, or the whole of a list and not only the pages shown.

import { download } from "../api/files.js";
import { button } from "./dom.js";
import { whileDown } from "./panels.js";

const FORMATS = { pdf: "PDF", xlsx: "Excel", csv: "CSV" };

/** A `query` that depends on the time of asking is given as a function. */
function formatButton(format, route, query) {
  const save = () => download(route, { ...(typeof query === "function" ? query() : query), format });
  return button(`↓ ${FORMATS[format]}`, whileDown(save), { "aria-label": `Download ${FORMATS[format]}` });
}

export const csvButton = (route, query) => formatButton("csv", route, query);

export const downloadButtons = (route, query = {}) =>
  Object.keys(FORMATS).map((format) => formatButton(format, route, query));
