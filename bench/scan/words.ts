// Most evidence is plain text, which the scanner's loops pass over four bytes at a time.

export function wordsOf(data: Buffer): DataView {
  return new DataView(data.buffer, data.byteOffset, data.length);
}

/** Whether any of a word's four bytes is less than `limit`, which is at most 128. */
export function hasByteBelow(word: number, limit: number): boolean {
  return (((word - Math.imul(limit, 0x01010101)) | 0) & ~word & 0x80808080) !== 0;
}
