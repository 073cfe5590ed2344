const LENGTH_BYTES = 4;
const text = new TextDecoder();

/** A JSON header and some media, after the header's 32-bit length. */
export function unpack<Header>(packet: ArrayBuffer): [Header, Uint8Array<ArrayBuffer>] {
  const length = new DataView(packet).getUint32(0);
  const header = JSON.parse(text.decode(new Uint8Array(packet, LENGTH_BYTES, length)));
  return [header, new Uint8Array(packet, LENGTH_BYTES + length)];
}
