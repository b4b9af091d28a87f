// For bytes in messages and files that are JSON. Chrome 126 and Node 20 lack `toBase64`.

/** A call takes only so many arguments. */
const BYTES_AT_ONCE = 8_192;

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE)
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + BYTES_AT_ONCE));
  return btoa(binary);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
