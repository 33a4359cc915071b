// What test_table_model.py hands over.

import { readFileSync } from "node:fs";

export const given = JSON.parse(readFileSync(process.env.GIVEN, "utf8"));
