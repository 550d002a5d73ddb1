// The address after `#` is the percent-encoded puzzle text.

import { onText, setText, subject } from "./session";

/** Browsers refuse addresses of 2 MB. */
const LONGEST_LINK = 1_000_000;
/** Safari throws when the address changes too often. */
const SETTLING_MILLISECONDS = 350;

/** Like `decodeURIComponent`, but what is malformed stays, for the reader to point at. */
function decode(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    const bytes = (run: string) =>
      run
        .slice(1)
        .split("%")
        .map((hex) => Number.parseInt(hex, 16));
    const decoder = new TextDecoder();
    return fragment.replace(/(?:%[0-9a-f]{2}){1,4096}/gi, (run) =>
      decoder.decode(new Uint8Array(bytes(run))),
    );
  }
}

const base = () => location.href.split("#", 1)[0] ?? "";

/** `null` if the text is too long for a link. */
export function linkTo(text: string): string | null {
  if (text.length > LONGEST_LINK) return null;
  const link = `${base()}#${encodeURIComponent(text.toWellFormed())}`;
  return link.length > LONGEST_LINK ? null : link;
}

/** Keeps the address and the text alike. Says whether the address brought a text. */
export function setUpAddress(): boolean {
  let settling = 0;
  onText((text, origin) => {
    clearTimeout(settling);
    if (origin === "link") return;
    const update = () => history.replaceState(null, "", linkTo(text) ?? base());
    settling = window.setTimeout(update, SETTLING_MILLISECONDS);
  });
  const open = () => {
    const text = decode(location.hash.slice(1));
    if (text && text !== subject().text) setText(text, "link");
    return text !== "";
  };
  addEventListener("hashchange", open);
  return open();
}
