/** A file that is read a piece at a time, from a disk, an archive or a browser's drop. */
export interface RunFile {
  size: number;
  read(start?: number, end?: number): Promise<Uint8Array>;
}

export interface FolderItem {
  name: string;
  isFolder: boolean;
}

/** Read-only access to the files of a run. Paths are separated by `/`. */
export interface Folder {
  /** Rejects with a clause such as "there is no such file or folder". */
  open(path: string): Promise<RunFile>;
  /** Empty where there is no such folder. */
  list(path: string): Promise<FolderItem[]>;
  /** True where paths are absolute paths on this machine's disk. */
  readonly onDisk: boolean;
}

const CHUNK_BYTES = 1 << 20;

export async function* chunksOf(file: RunFile): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < file.size; at += CHUNK_BYTES) yield file.read(at, Math.min(at + CHUNK_BYTES, file.size));
}

/** Joins as a file system would, and takes Windows separators on any system. */
export function joinPath(folder: string, path: string): string {
  const slashed = path.replaceAll('\\', '/');
  const joined = /^(?:[a-z]:)?\//i.test(slashed) || !folder ? slashed : `${folder.replace(/\/$/, '')}/${slashed}`;
  const parts: string[] = [];
  for (const part of joined.split('/')) {
    if (part === '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  // Two slashes open a Windows network path.
  return /^\/{0,2}/.exec(joined)![0] + parts.join('/');
}

export function parentOf(path: string): string {
  return joinPath(path, '..');
}

export function nameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}
