// Pyodide refuses a worker that has `importScripts`, and a sandboxed frame can start no other kind.

Object.assign(globalThis, { importScripts: undefined });
