// The workers of each language that runs here. Python's runtime lies beside the page, in scripts,
// since those are all that a page on disk may load.

import { fromText, unpack } from "../bytes";
import { make } from "../dom";
import { Pool } from "./pool";
import type { Runtime } from "./sandbox";

const pools = new Map<string, Promise<Pool | null>>();
let showLoaded = (_share: number) => {};

export const runsHere = (language: string): boolean => ["python", "javascript"].includes(language);

/** Returns each language's pool, or `null` if a runtime is not there. That is looked for again the next time. */
export async function poolsFor(
  languages: string[],
  onLoaded: typeof showLoaded,
): Promise<Map<string, Pool> | null> {
  showLoaded = onLoaded;
  const found = new Map<string, Pool>();
  for (const language of languages) {
    const pool = await poolFor(language);
    if (!pool) return null;
    found.set(language, pool);
  }
  return found;
}

function poolFor(language: string): Promise<Pool | null> {
  const open = async () => new Pool(await (language === "python" ? loadPython() : loadNode()));
  const forget = () => {
    pools.delete(language);
    return null;
  };
  const pool = pools.get(language) ?? open().catch(forget);
  pools.set(language, pool);
  return pool;
}

async function loadNode(): Promise<Runtime> {
  const source = new TextDecoder().decode(await unpack([fromText(PACKED_NODE)]));
  return { source, files: [], canRunWarm: true, grace: 100 };
}

async function loadPython(): Promise<Runtime> {
  const { parts, lengths } = PYTHON_PACK;
  let loaded = 0;
  showLoaded(0);
  const load = async (address: string) => {
    const part = await loadPart(address);
    showLoaded(++loaded / parts.length);
    return part;
  };
  // The first alone, so that a missing folder costs one request.
  const pieces = [await load(parts[0] ?? ""), ...(await Promise.all(parts.slice(1).map(load)))];
  const whole = new Uint8Array(await unpack(pieces));
  let end = 0;
  const [source, ...files] = lengths.map((length) => {
    end += length;
    return whole.slice(end - length, end);
  });
  return { source: new TextDecoder().decode(source), files, canRunWarm: false, grace: 3000 };
}

/** Such a script only puts its bytes on its own element. */
function loadPart(address: string): Promise<Uint8Array<ArrayBuffer>> {
  const script: HTMLScriptElement & { packed?: string } = make("script", "");
  const loading = new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = reject;
  });
  script.src = address;
  document.head.append(script);
  return loading.then(() => fromText(script.packed ?? "")).finally(() => script.remove());
}
