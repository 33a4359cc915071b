// The console's pages, and who may open each.

import { auditPage } from "../audit/page.js";
import { boardPage } from "../board/page.js";
import { cagePage } from "../cage/page.js";
import { financePage } from "../finance/page.js";
import { pitPage } from "../pit/page.js";
import { setupPage } from "../setup/page.js";
import { tablePage } from "../table/page.js";

/**
 * `draw` gives a page's content. The signal aborts when the page is left.
 * From one view of a page to the next the focus stays on the same control, unless the page `ownsKeyboard`.
 * @type {{name: string, draw(parameters: object, signal: AbortSignal): Promise<unknown>, roles: Api["Role"][], ownsKeyboard?: boolean}[]}
 */
export const PAGES = [
  { name: "table", draw: tablePage, roles: ["terminal", "supervisor"], ownsKeyboard: true },
  { name: "pit", draw: pitPage, roles: ["supervisor", "finance", "auditor"] },
  { name: "cage", draw: cagePage, roles: ["cage", "finance", "auditor"] },
  { name: "finance", draw: financePage, roles: ["finance", "auditor"] },
  { name: "audit", draw: auditPage, roles: ["supervisor", "finance", "auditor"] },
  { name: "setup", draw: setupPage, roles: ["admin"] },
  { name: "board", draw: boardPage, roles: ["display"] },
];

/** Where each role starts. Of several roles, the first here decides. */
export const HOMES = {
  supervisor: "pit",
  terminal: "table",
  finance: "finance",
  cage: "cage",
  auditor: "audit",
  admin: "setup",
  display: "board",
};
