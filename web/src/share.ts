// Taking a puzzle away: as judge input, as a link or as a picture.

import { linkTo } from "./address";
import { copy } from "./clipboard";
import { onClick, save, setAvailable } from "./dom";
import { mainEngine, type Subject, searcher } from "./engine";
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
    const { text, objection } = await mainEngine.about(subject, "judge-input", {});
    await copy(text, objection ? `${say("copied")} ${objection}` : say("copied_input"));
  });
  withPuzzle("save-svg", async (subject) => {
    const svg = await searcher.about(subject, "picture", {});
    save(new Blob([svg], { type: "image/svg+xml" }), "tiltile.svg");
  });
  withPuzzle("save-png", async (subject) => {
    save(await toPng(await searcher.about(subject, "picture", {})), "tiltile.png");
  });
  onClick("copy-link", () => copyLink(work().tab === "play"));
  for (const id of ["copy-challenge", "share-game"]) onClick(id, () => copyLink(true));
}

function copyLink(isAnswerHidden: boolean): void {
  const link = work().text.trim() && linkTo({ ...work(), isAnswerHidden }, "solve");
  if (link && !link.includes("#")) toast(say("too_long_to_link"));
  else run(copy(link, isAnswerHidden ? say("copied_challenge") : say("copied_link")));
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
