// The names that the console's JSDoc uses. Those of the API are made from the server's own OpenAPI document.

import type { components, paths } from "./openapi.js";

type Keys<Union> = Union extends unknown ? keyof Union : never;
type Member<Union, Key> = Union extends unknown ? (Key extends keyof Union ? Union[Key] : never) : never;

/** A union as one record with the fields of all its members, since the console asks an entry what it has. */
type Merged<Union> = [Union] extends [unknown[]]
  ? Merged<Union[number]>[]
  : [Union] extends [object]
    ? { [Key in Keys<Union>]: Merged<Member<Union, Key>> }
    : Union;

type Json<Response> = Response extends { content: { "application/json": infer Body } } ? Body : never;
type Success<Operation> = Operation extends { responses: infer All } ? Json<Member<All, 200 | 201 | 202>> : never;
type BelowV1<Path> = Path extends `/v1${infer Rest}` ? Rest : never;
type Tag<Spec> = Spec extends `${infer Name}.${string}` ? Name : Spec;

declare global {
  type Api = { [Name in keyof components["schemas"]]: Merged<components["schemas"][Name]> };
  type Route = BelowV1<keyof paths>;
  type Answer<R extends Route, Method extends "get" | "post" | "patch" | "delete" = "get"> = Merged<
    Success<paths[`/v1${R}`][Method]>
  >;
  type Item<R extends Route> = Answer<R> extends { items: (infer Each)[] } ? Each : never;

  /** A search adds fields of its own. */
  type Entry = Api["Entry"] & Partial<Omit<Api["FoundEntry"], keyof Api["Entry"]>>;
  type Table = Api["TableState"];
  type Cage = Api["CageState"];
  type Shift = Api["ShiftSummary"];
  type PeriodReport = Merged<
    components["schemas"][`${"" | "Group"}${"Monthly" | "Quarterly" | "Annual"}Report` | "DailyReport"]
  >;
  type Rows = { [Name in keyof PeriodReport]: Extract<PeriodReport[Name], unknown[]> };

  type Session = {
    secret: string;
    remembered: boolean;
    me: Answer<"/me">;
    properties: Api["Property"][];
    tables: Table[];
    cages?: Api["CageState"][];
  };

  /** Whose books the finance page shows. A group's `property` is its first, whose calendar it shares. */
  type Owner = {
    name: string;
    route: string;
    place: { property: string } | { group: string };
    property: Api["Property"];
    group?: Api["Group"];
    groups: Api["Group"][];
  };

  /** A report, and which part of it the finance page shows. */
  type View = {
    owner: Owner;
    property: Api["Property"];
    report: PeriodReport;
    readAt: string;
    currency: string;
    table: string;
    rows<Name extends keyof Rows>(section: Name): Rows[Name];
    link(changes: object): string;
    open(changes: object): void;
  };

  /** One view of the pit's or the audit's page. `filters` are those that it takes over from another view. */
  type Tab = {
    view: string;
    title: string;
    filters: string[];
    offered?(): boolean;
    draw(property: Api["Property"], filters: object, signal: AbortSignal): unknown;
  };

  type Column<Row> = { title: string; cell(row: Row): unknown; numeric?: boolean };
  type ElementOf<Spec> = Tag<Spec> extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag<Spec>] : HTMLElement;

  interface Window {
    trustedTypes?: { createPolicy(name: string, rules: object): { createScriptURL(input: string): string } };
  }
}
