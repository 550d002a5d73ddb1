// Time that stands still while the machine sleeps, so that a closed lid is no time-out.

const MAX_GAP = 1500;

let [last, total] = [performance.now(), 0];

/** In milliseconds. It must be asked at least once a second while it matters. */
export function now(): number {
  const real = performance.now();
  total += Math.min(real - last, MAX_GAP);
  last = real;
  return total;
}
