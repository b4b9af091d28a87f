import type { FileEntry } from '@zip.js/zip.js';
import { inPieces, streamOf } from '../../core/files';
import { ImportError } from '../import-error';
import { IMPORT_LIMITS, type Bytes, type Source } from '../rows';
import { headOf, signatureOf } from './text';

/** Gives a file's content from the start. `onShare` hears how much of it has been given. */
export type OpenContent = (onShare?: (share: number) => void) => Bytes;

const TAR_MARK_AT = 257;

async function* counted(bytes: Bytes, size: number, onShare?: (share: number) => void): Bytes {
  let count = 0;
  for await (const chunk of inPieces(bytes)) {
    yield chunk;
    onShare?.((count += chunk.length) / size);
  }
}

/** Stops at the limit, whatever size the archive claims, and names any fault as the archive's. */
async function* checked(unpacked: Bytes): Bytes {
  let size = 0;
  try {
    for await (const chunk of unpacked) {
      if ((size += chunk.length) > IMPORT_LIMITS.file) break;
      yield chunk;
    }
  } catch {
    throw new ImportError('badZip');
  }
  if (size > IMPORT_LIMITS.file) throw new ImportError('tooLarge');
}

/** An archive of several files may hold passwords beside the history, so none of it is read. */
async function onlyFileIn(source: Source): Promise<FileEntry> {
  // This build of the library loads no worker and no WebAssembly; it uses DecompressionStream.
  const { Reader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const reader = Object.assign(new Reader(source), {
    size: source.size,
    readUint8Array: async (start: number, length: number) =>
      new Uint8Array(await source.slice(start, start + length).arrayBuffer()),
  });
  const files: FileEntry[] = [];
  try {
    const zip = new ZipReader(reader, { useWebWorkers: false, checkSignature: true });
    for await (const entry of zip.getEntriesGenerator()) {
      if (entry.directory || /^__MACOSX\/|(^|\/)\.DS_Store$/.test(entry.filename)) continue;
      if (files.push(entry) > 1) break;
    }
  } catch {
    throw new ImportError('badZip');
  }
  const [file, another] = files;
  if (another) throw new ImportError('severalFiles');
  if (!file) throw new ImportError('badZip');
  if (file.uncompressedSize > IMPORT_LIMITS.file) throw new ImportError('tooLarge');
  return file;
}

function unzipped(file: FileEntry): Bytes {
  let fail: (error: unknown) => void = () => undefined;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (controller) => void (fail = (error) => controller.error(error)),
  });
  // The checksum is compared after the last chunk, and must be able to fail the stream.
  file
    .getData(writable, { preventClose: true })
    .then(() => writable.close())
    .catch(fail);
  return readable;
}

/** The content of a file, or of the one file in a zip or gzip. */
export async function unpack(source: Source): Promise<OpenContent> {
  const packed: OpenContent = (onShare) => counted(source.stream(), source.size, onShare);
  const signature = signatureOf(await headOf(packed()));
  if (signature.startsWith('PK\x03\x04')) {
    const file = await onlyFileIn(source);
    return (onShare) => counted(checked(unzipped(file)), file.uncompressedSize, onShare);
  }
  if (!signature.startsWith('\x1f\x8b')) return packed;
  const gunzipped: OpenContent = (onShare) =>
    checked(streamOf(packed(onShare)).pipeThrough(new DecompressionStream('gzip')));
  const isTar = signatureOf(await headOf(gunzipped())).startsWith('ustar', TAR_MARK_AT);
  if (isTar) throw new ImportError('severalFiles');
  return gunzipped;
}
