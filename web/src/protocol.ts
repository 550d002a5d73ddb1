// How the library's requests and replies pair up, and what passes to its worker.

import type { Ask, Question, Reply } from "./library";

export type Place = [row: number, column: number];

export type AskName = Exclude<Ask["for"], "about">;
export type QuestionName = Question["for"];
export type FieldsOf<Name> = Omit<Extract<Ask | Question, { for: Name }>, "for">;
export type ReplyTo<Name> = Extract<Reply, { for: Name }>["ok"];

/** A worker is sent the packed library once, and a text only when it differs from the last. */
export type ToWorker =
  { library: Uint8Array<ArrayBuffer> } | { text: string | null; request: string };
export type FromWorker = Reply | { progress: string } | { error: string } | { crashed: true };
