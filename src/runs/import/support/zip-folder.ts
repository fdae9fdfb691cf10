import { Reader, Uint8ArrayWriter, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-native.js';
import { messageOf } from '../../../core/errors.js';
import type { Folder, RunFile } from '../../folder.js';
import { listedFolder } from '../../listed-folder.js';
import { checkPartSize } from './json.js';

export const MAX_ARCHIVE = { unpackedBytes: 4_000_000_000, files: 200_000 };

class RunFileReader extends Reader<RunFile> {
  constructor(private readonly file: RunFile) {
    super(file);
    this.size = file.size;
  }

  override readUint8Array(start: number, length: number): Promise<Uint8Array> {
    return this.file.read(start, start + length);
  }
}

/** An archive as a folder at `path`. Nothing is unpacked to disk; a file is inflated in memory when it is read. */
export async function openZip(file: RunFile, path: string): Promise<Folder> {
  const files: [string, () => RunFile][] = [];
  let unpackedBytes = 0;
  let start = Infinity;
  try {
    for await (const entry of new ZipReader(new RunFileReader(file), { useWebWorkers: false }).getEntriesGenerator()) {
      unpackedBytes += entry.uncompressedSize;
      start = Math.min(start, entry.offset);
      if (!entry.directory) files.push([`${path}/${entry.filename}`, () => fileOf(entry)]);
      if (unpackedBytes > MAX_ARCHIVE.unpackedBytes || files.length > MAX_ARCHIVE.files) break;
    }
  } catch (cause) {
    throw new Error(`the archive is cut short or damaged (${messageOf(cause)})`, { cause });
  }
  if (unpackedBytes > MAX_ARCHIVE.unpackedBytes || files.length > MAX_ARCHIVE.files) {
    throw new Error(
      `the archive is past the limit of ${MAX_ARCHIVE.unpackedBytes / 1e9} GB unpacked or ${MAX_ARCHIVE.files} files`,
    );
  }
  // Where a cut takes the archive's own directory away, the library finds that of an archive stored in it.
  if (start > 0) throw new Error('the archive is cut short or damaged (its list of files is missing)');
  return listedFolder(files);
}

function fileOf(entry: FileEntry): RunFile {
  let inflated: Promise<Uint8Array> | undefined;
  return {
    size: entry.uncompressedSize,
    async read(start, end) {
      // The library stops inflating at the declared size, so this check holds for an archive that lies.
      checkPartSize(entry.uncompressedSize);
      inflated ??= entry.getData(new Uint8ArrayWriter(), { checkSignature: true });
      return (await inflated).subarray(start, end);
    },
  };
}
