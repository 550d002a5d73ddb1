// Copying, also where the browser will not.

import { byId } from "./dom";
import { toast } from "./tasks";
import { say } from "./words";

export async function copy(text: string, done = say("copied")): Promise<void> {
  // Copying nothing would also wipe what the clipboard holds.
  if (text === "") return toast(say("nothing_to_copy"));
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyByCommand(text)) return offer(text);
  }
  toast(done);
}

/** A page served over plain HTTP has no `navigator.clipboard`. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("copy", fill, true);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill, true);
  return copied;
}

/** The user's own Ctrl+C is always allowed. */
function offer(text: string): void {
  const area = byId("uncopied", HTMLTextAreaElement);
  area.value = text;
  byId("by-hand", HTMLDialogElement).showModal();
  area.select();
}
