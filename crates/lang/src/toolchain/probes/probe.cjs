// Probes for JavaScript, as `Dialect` in the parent folder describes.

/** @param {number} fuel @param {number} recordsCoverage */
// biome-ignore lint/correctness/noUnusedVariables: the line that follows it in an instrumented script calls it
function tiltile_start(fuel, recordsCoverage) {
  const passed = new Set();
  let [burnt, lap] = [0, 1024];
  /** @param {string | number} what */
  const tell = (what) => globalThis.process.stderr.write(`\n@tiltile ${what}\n`);
  return (/** @type {number} */ probe) => {
    if (++burnt >= fuel) {
      tell("spent");
      globalThis.process.exit(3);
    }
    if (!recordsCoverage) return;
    if (burnt === lap) {
      lap *= 2;
      passed.clear();
      tell("lap");
    }
    if (!passed.has(probe)) tell(probe);
    passed.add(probe);
  };
}
