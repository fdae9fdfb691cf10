export type DroppedFile = [path: string, file: File];

/** Must be called within the drop event, after which the browser empties `transfer`. */
export async function filesOfDrop(transfer: DataTransfer): Promise<DroppedFile[]> {
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found = items.map(({ entry, file }) =>
    entry ? filesOfEntry(entry) : file ? [[file.name, file] as DroppedFile] : [],
  );
  return (await Promise.all(found)).flat();
}

export function filesOfField(field: HTMLInputElement): DroppedFile[] {
  return [...(field.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]);
}

async function filesOfEntry(entry: FileSystemEntry): Promise<DroppedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: DroppedFile[][] = [];
  // A reader gives about a hundred entries a call.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.map(filesOfEntry))));
  }
}
