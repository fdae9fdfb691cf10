import { joinPath, nameOf, parentOf, type Folder, type RunFile } from './folder.js';

/** A folder whose files are all known by path: those of an archive, or of a drop in a browser. */
export function listedFolder(listed: Iterable<[path: string, open: () => RunFile]>): Folder {
  const files = new Map<string, () => RunFile>();
  const children = new Map<string, Set<string>>();
  for (const [listedPath, open] of listed) {
    const path = joinPath('', listedPath);
    files.set(path, open);
    for (let child = path, parent = parentOf(path); parent !== child; child = parent, parent = parentOf(child)) {
      children.set(parent, (children.get(parent) ?? new Set<string>()).add(child));
    }
  }
  return {
    onDisk: false,
    async open(path) {
      const open = files.get(path);
      if (!open) throw new Error('there is no such file or folder');
      return open();
    },
    async list(path) {
      return [...(children.get(path) ?? [])].map((child) => ({ name: nameOf(child), isFolder: !files.has(child) }));
    },
  };
}
