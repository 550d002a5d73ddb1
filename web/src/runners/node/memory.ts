// A browser does not tell how much a worker holds, and a full heap may end the whole tab. Runaway
// memory is nearly always an array that is pushed to, so those are weighed now and then.

const MILLISECONDS_BETWEEN_WEIGHINGS = 20;
const PUSHES_BETWEEN_CLOCKS = 8;
const SAMPLES = 4;
const DEPTH = 3;
/** The items of a longer array are not weighed. */
const MAX_PARTS = 16;
const SLOT_BYTES = 8;

const { now } = Date;

/** In Node.js, without what is in `seen`. Text weighs nothing, since it may be shared. */
function weigh(value: unknown, seen: Set<unknown>, depth: number): number {
  if (typeof value !== "object" || value === null || seen.has(value) || depth === 0) return 0;
  seen.add(value);
  if (value instanceof ArrayBuffer) return value.byteLength;
  if (ArrayBuffer.isView(value)) return weigh(value.buffer, seen, depth);
  if (value instanceof Set || value instanceof Map) return 2 * SLOT_BYTES * value.size;
  // None of the program's getters may run.
  const parts: unknown[] = Array.isArray(value)
    ? value
    : Object.values(Object.getOwnPropertyDescriptors(value)).map((it) => it.value);
  const own = SLOT_BYTES * (parts.length + 2);
  if (parts.length > MAX_PARTS) return own;
  return parts.reduce<number>((sum, part) => sum + weigh(part, seen, depth - 1), own);
}

/** Too little rather than too much: each item counts as half of the lightest of a few. */
function leastBytes(array: unknown[]): number {
  const seen = new Set<unknown>([array]);
  const at = (sample: number) => array[Math.floor(((array.length - 1) * (sample + 1)) / SAMPLES)];
  const weights = Array.from({ length: SAMPLES }, (_, sample) => weigh(at(sample), seen, DEPTH));
  // Growing holds the old slots beside the new.
  return array.length * (2 * SLOT_BYTES + Math.min(...weights) / 2);
}

/** Returns a function that forgets the arrays so far. */
export function watchArrays(onWeighed: (bytes: number) => void): () => void {
  const { push } = Array.prototype;
  let [last, longest]: [number, unknown[]] = [0, []];
  const look = (array: unknown[]) => {
    if (array.length > longest.length) longest = array;
    if (now() - last < MILLISECONDS_BETWEEN_WEIGHINGS) return;
    const bytes = Math.max(leastBytes(array), leastBytes(longest));
    [last, longest] = [now(), []];
    onWeighed(bytes);
  };
  Array.prototype.push = function (...items) {
    const length = push.apply(this, items);
    if (length % PUSHES_BETWEEN_CLOCKS === 0 && length > 0) look(this);
    return length;
  };
  return () => {
    longest = [];
  };
}
