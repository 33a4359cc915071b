// The board beside a table, which the players read: its limits, and the shoe so far.

import { every, get, path } from "../api/client.js";
import { address } from "../shell/addresses.js";
import { roads } from "../table/roads.js";
import { button, h, redrawer } from "../ui/dom.js";
import { tileText } from "../ui/figures.js";
import { empty, pageHead } from "../ui/panels.js";
import { keepFresh } from "../ui/polling.js";
import { dotted, label } from "../words/labels.js";
import { limits } from "./limits.js";

const REFRESH_MS = 2000;

const choice = (/** @type {Api["BoardListed"]} */ { table, property, game }) =>
  h("a.tile", { href: address("board", { id: table }) }, tileText(property, table, label(game)));

function picker(boards) {
  const choices = boards.length ? h("div.tiles.picker", boards.map(choice)) : empty("No table is set up yet.");
  return [pageHead("Boards", "Choose the table that this screen is at."), choices];
}

function score(/** @type {Api["Score"]} */ won) {
  const name = won.tableau ? `${label(won.tableau)} tableau` : "This shoe";
  const count = (outcome) => h("div", { class: outcome }, h("dt", label(outcome)), h("dd", won[outcome]));
  const counts = h("dl.wins", ["banker", "player", "tie"].map(count));
  return h("section.score", { "aria-label": name }, h("header", h("h2", name), counts), roads(won.roads));
}

function board(/** @type {Api["Board"]} */ shown) {
  const about = dotted(shown.name && shown.table, label(shown.game), shown.shoe && `Shoe ${shown.shoe}`);
  return [
    h("div.placard", h("div", h("h1", shown.name ?? shown.table), h("p.about", about)), limits(shown)),
    h("div.scores", shown.scores.map(score)),
  ];
}

export async function boardPage({ id }, signal) {
  const boards = id ? [] : await every("/boards");
  const table = id ?? (boards.length === 1 ? boards[0].table : null);
  if (!table) return picker(boards);
  const screen = h("div.board");
  const draw = redrawer(screen, board);
  const refresh = async () => draw(await get(path("/tables/{table}/board", table)));
  const { warning } = await keepFresh(refresh, { everyMs: REFRESH_MS, zone: undefined, signal });
  const enlarge = button("Full screen", () => document.documentElement.requestFullscreen(), { class: "enlarge" });
  return [warning, screen, enlarge];
}
