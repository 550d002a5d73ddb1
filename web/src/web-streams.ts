// Stands in for the module of Node.js that the xz decoder asks for.

export const { ReadableStream } = globalThis;
