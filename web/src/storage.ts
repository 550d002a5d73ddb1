// Preferences. A browser may deny storage to a file or a frame, and then they last only for the visit.

type Preference = "language" | "theme";

export function recall(name: Preference): string | null {
  try {
    return localStorage.getItem(`tiltile.${name}`);
  } catch {
    return null;
  }
}

export function remember(name: Preference, value: string): void {
  try {
    localStorage.setItem(`tiltile.${name}`, value);
  } catch {}
}
