// The second half of a double tap must not press what the first has brought under the finger.

const MILLISECONDS = 600;
const PIXELS = 32;

interface Press {
  event: PointerEvent;
  time: number;
}

let last: Press | null = null;
let guarded: Press | null = null;

/** Call it when a press has moved the page. */
export function ignoreSecondTap(): void {
  guarded = last;
}

function isSecondTap({ clientX, clientY, target }: MouseEvent): boolean {
  if (!guarded || performance.now() - guarded.time > MILLISECONDS) return false;
  const first = guarded.event;
  return (
    target !== first.target && Math.hypot(clientX - first.clientX, clientY - first.clientY) < PIXELS
  );
}

for (const type of ["pointerdown", "mousedown", "click"] as const) {
  const listener = (event: MouseEvent) => {
    if (isSecondTap(event)) {
      event.stopPropagation();
      event.preventDefault();
    } else if (type === "pointerdown") {
      last = { event: event as PointerEvent, time: performance.now() };
    }
  };
  addEventListener(type, listener, true);
}
