// Taking a puzzle away: as judge input, as a link or as a picture.

import { linkTo } from "./address";
import { copy } from "./clipboard";
import { make, onClick, setAvailable } from "./dom";
import { clerk, type Subject, searcher } from "./engine";
import { onState, puzzle } from "./session";
import { run, toast } from "./tasks";
import { say } from "./words";
import { work } from "./work";

const MAX_PIXELS = 8e6;

export function setUpSharing(): void {
  const withPuzzle = (id: string, action: (subject: Subject) => Promise<void>) => {
    onState(() => setAvailable(id, puzzle() !== null));
    onClick(id, () => {
      const current = puzzle();
      if (current) run(action(current.subject));
    });
  };
  withPuzzle("copy-input", async (subject) => {
    const { text, objection } = await clerk.about(subject, "judge-input", {});
    await copy(text, objection ? `${say("copied")} ${objection}` : say("copied_input"));
  });
  withPuzzle("save-svg", async (subject) => {
    const svg = await searcher.about(subject, "picture", {});
    save(new Blob([svg], { type: "image/svg+xml" }), "tiltile.svg");
  });
  withPuzzle("save-png", async (subject) => {
    save(await toPng(await searcher.about(subject, "picture", {})), "tiltile.png");
  });
  onClick("copy-link", () => {
    const link = work().text.trim() && linkTo(work());
    if (link && !link.includes("#")) toast(say("too_long_to_link"));
    else run(copy(link, say("copied_link")));
  });
}

function save(file: Blob, name: string): void {
  const link = make("a", "");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(2, Math.sqrt(MAX_PIXELS / (image.width * image.height)));
  const canvas = new OffscreenCanvas(
    Math.ceil(image.width * scale),
    Math.ceil(image.height * scale),
  );
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
