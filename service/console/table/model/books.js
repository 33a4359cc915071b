// What the server has said of one table: its state at one entry, the entries up to there, and any later ones that
// it has confirmed to this device.

/** What the current shoe has dealt. Only patrons who bank pay a `cagnotte`. @typedef {{outcomes: string[], cagnotte?: string}} Shoe */
/** @typedef {{table: Table, shoe: Shoe | null, entries: Entry[]}} Books */

const ENTRIES_READ = 40;
const MOST_TRIES = 3;

/** Its `shoe` is null until the table has been read. @returns {Books} */
export const unread = (/** @type {Table} */ table) => ({ table, shoe: null, entries: [] });

export const lastSeq = (/** @type {Books} */ { table, entries }) => Math.max(table.seq, entries.at(-1)?.seq ?? 0);

/**
 * The table as of one entry. That takes three requests, and the last shows whether an entry came between them.
 * It is null if one came each time.
 * @returns {Promise<Books>}
 */
export async function read(server, /** @type {Books} */ known) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const table = await server.table();
    if (known.shoe && table.hash === known.table.hash) {
      return { table, shoe: known.shoe, entries: known.entries.filter(({ seq }) => seq <= table.seq) };
    }
    const shoe = table.shoe ? await server.shoe(table) : { outcomes: [] };
    const entries = await server.entriesAfter(Math.max(0, table.seq - ENTRIES_READ));
    if (entries.at(-1)?.seq === table.seq) return { table, shoe, entries };
  }
  return null;
}

/**
 * Keeps what was confirmed while the reading was on its way. What was known before it set out, up to `seqBefore`,
 * is either in it or gone from the books, as after a restore.
 */
export function withReading(/** @type {Books} */ books, /** @type {Books} */ reading, seqBefore) {
  const later = books.entries.filter(({ seq }) => seq > Math.max(reading.table.seq, seqBefore));
  return { ...reading, entries: [...reading.entries, ...later] };
}

export function withConfirmed(/** @type {Books} */ books, /** @type {Entry[]} */ confirmed) {
  const isNew = ({ seq }) => seq > books.table.seq && !books.entries.some((entry) => entry.seq === seq);
  const entries = [...books.entries, ...confirmed.filter(isNew)].sort((one, other) => one.seq - other.seq);
  return { ...books, entries };
}
