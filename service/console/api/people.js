// Signing a person in and out at the server.

import { post, remove } from "./client.js";

/** @returns {Promise<string>} The token, which is sent as a key is. */
export const tokenFor = async (name, password) => (await post("/sessions", { name, password }, { secret: null })).token;

/** If the server cannot be reached, the token is forgotten here and ends by itself when idle. */
export const giveUp = (secret) => remove("/sessions/current", {}, { secret }).catch(() => {});

/**
 * Do something in a second person's name, such as a supervisor's on a dealer's tablet. Nothing of theirs is stored.
 * @type {<Done>(name: string, password: string, work: (options: {secret: string}) => Promise<Done>) => Promise<Done>}
 */
export async function asPerson(name, password, work) {
  const secret = await tokenFor(name, password);
  try {
    return await work({ secret });
  } finally {
    void giveUp(secret);
  }
}
