// Starts Pyodide from bytes, with no network, and gives a handle on the machine under it.

import "./module-worker";
import { loadPyodide } from "pyodide";
import createModule from "pyodide/pyodide.asm.mjs";

export interface Stream {
  node: { usedBytes?: number };
}

/** The parts of Emscripten's module that are used. */
export interface Machine {
  HEAPU8: Uint8Array;
  FS: {
    streams: (Stream | null)[];
    open(path: string, flags: string): Stream;
    close(stream: Stream): void;
    write(stream: Stream, ...rest: unknown[]): number;
    readFile(path: string): Uint8Array;
    writeFile(path: string, text: string): void;
    readdir(path: string): string[];
    chdir(path: string): void;
    symlink(target: string, path: string): void;
    unlink(path: string): void;
  };
  _PyRun_SimpleString(code: number): number;
  _sbrk(more: number): number;
  _emscripten_stack_get_base(): number;
  _emscripten_stack_get_end(): number;
  stringToNewUTF8(text: string): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
}

/** Either may throw, which leaves the interpreter at once and past every `except`. */
export interface Hooks {
  /** Is called every few dozen steps of the interpreter. */
  onStep(): void;
  onGrowth(bytes: number): void;
}

type Imports = { env: Record<string, (value: number) => number> };
type Settings = { instantiateWasm(imports: Imports, done: unknown): unknown };

export async function boot([wasm, stdlib]: Uint8Array[], hooks: Hooks): Promise<Machine> {
  const fetch = async (address: URL | string) => {
    const bytes = `${address}`.endsWith(".wasm") ? wasm : stdlib;
    return new Response(bytes as BodyInit, { headers: { "content-type": "application/wasm" } });
  };
  Object.assign(globalThis, { fetch });

  const hooked = (settings: Settings): Settings => ({
    ...settings,
    instantiateWasm(imports, done) {
      const { env } = imports;
      const grow = env.emscripten_resize_heap;
      env._Py_CheckEmscriptenSignals_Helper = () => {
        hooks.onStep();
        return 0;
      };
      env.emscripten_resize_heap = (bytes) => {
        hooks.onGrowth(bytes >>> 0);
        return grow?.(bytes) ?? 0;
      };
      return settings.instantiateWasm(imports, done);
    },
  });
  const pyodide = await loadPyodide({
    indexURL: "file:///",
    lockFileContents: JSON.stringify({ info: PYODIDE_INFO, packages: {} }),
    jsglobals: {},
    env: { PYTHONINSPECT: "", PYTHONDONTWRITEBYTECODE: "1" },
    createPyodideModule: (settings: unknown) => createModule(hooked(settings as Settings)),
  });
  // Without one, the interpreter never asks for signals.
  pyodide.setInterruptBuffer(new Int32Array(1));
  return (pyodide as unknown as { _module: Machine })._module;
}

/** Returns a function that puts the interpreter back as it is now, in a few milliseconds. */
export function snapshot(machine: Machine): () => void {
  const [low, high] = [machine._emscripten_stack_get_end(), machine._emscripten_stack_get_base()];
  const [data, heap] = [machine.HEAPU8.slice(0, low), machine.HEAPU8.slice(high, machine._sbrk(0))];
  const pointer = machine.stackSave();
  return () => {
    machine.HEAPU8.set(data);
    machine.HEAPU8.set(heap, high);
    machine.stackRestore(pointer);
  };
}
