// Binary files travel compressed, in base 85, which `asText` in tools/common.js writes.

export function fromText(text: string): Uint8Array<ArrayBuffer> {
  const words = new DataView(new ArrayBuffer(Math.floor(text.length / 5) * 4));
  for (let at = 0; at < words.byteLength / 4; at++) {
    let word = 0;
    for (let digit = 5 * at; digit < 5 * at + 5; digit++) {
      const code = text.charCodeAt(digit);
      word = word * 85 + (code === 0x7e ? 0x3c : code) - 0x28;
    }
    words.setUint32(4 * at, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - Number(text.at(-1)));
}

export function unpack(pieces: Uint8Array<ArrayBuffer>[]): Promise<ArrayBuffer> {
  const packed = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const piece of pieces) {
    packed.set(piece, filled);
    filled += piece.length;
  }
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer();
}
