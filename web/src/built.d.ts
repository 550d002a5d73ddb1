// What build.js fills in.

declare const WORKER_SOURCE: string;
declare const PACKED_NODE: string;
/** The sandboxed frame's whole document. */
declare const FRAME_DOCUMENT: string;
/** The scripts that hold Python's runtime, and the lengths of the files that they unpack to. */
declare const PYTHON_PACK: { parts: string[]; lengths: number[] };
declare const PYODIDE_INFO: object;
/** What Node.js has: its modules, its globals, and the members of those that are imitated. */
declare const NODE_NAMES: Record<string, string[]>;

declare module "*.py" {
  const text: string;
  export default text;
}

declare module "pyodide/pyodide.asm.mjs" {
  export default function createModule(settings: unknown): Promise<never>;
}
