// A link that holds both programs and the problem: `?shared=1#` and their JSON, deflated, in base 64.

import { addressWith, MAX_LINK, SHARED } from "../address";
import { copy } from "../clipboard";
import { byId, offered } from "../dom";
import { keep } from "../keeping";
import { toast } from "../tasks";
import { say } from "../words";
import { change, type Work, work } from "../work";

const VERSION = "1";
const TEXTS = ["program", "language", "against", "againstLanguage", "statement"] as const;
/** A short link can unpack to far more than a tab can hold. */
const MAX_BYTES = 1 << 20;

export async function copySharedWork(): Promise<void> {
  const { program, against, statement, format, problem } = work();
  if (!(program + against + statement).trim()) return copy("");
  const json = new Blob([
    JSON.stringify({ ...Object.fromEntries(TEXTS.map((it) => [it, work()[it]])), format, problem }),
  ]);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const digits = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""),
  );
  const fragment = digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = `${addressWith({ [SHARED]: VERSION })}#${fragment}`;
  if (json.size > MAX_BYTES || link.length > MAX_LINK) toast(say("work_too_long"));
  else await copy(link, say("copied_work"));
}

/** Fills the fields from the address, and takes the programs out of that. Nothing is run. */
export async function openSharedWork(): Promise<void> {
  const version = new URLSearchParams(location.search).get(SHARED);
  if (version === null) return;
  const shared = version === VERSION && (await unpack(location.hash.slice(1)).catch(() => null));
  byId(shared ? "from-link" : "damaged-link").hidden = false;
  if (shared) change(shared);
  keep();
}

async function unpack(fragment: string): Promise<Partial<Work> | null> {
  const binary = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (it) => it.charCodeAt(0))]);
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      length += chunk.length;
      if (length > MAX_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
  const found = await new Response(
    packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).json();
  if (TEXTS.some((field) => typeof found[field] !== "string")) return null;
  return {
    ...Object.fromEntries(TEXTS.map((field) => [field, found[field]])),
    name: "",
    format: typeof found.format === "string" ? found.format : null,
    problem: Number(offered("judge-problem", `${found.problem}`)) || null,
  };
}
