export type DroppedFile = [path: string, file: File];

/** Must be called within the drop event, after which the browser empties `transfer`. */
export async function filesOfDrop(transfer: DataTransfer): Promise<DroppedFile[]> {
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found = items.map(({ entry, file }) =>
    entry ? filesOfEntry(entry) : file ? [[file.name, file] as DroppedFile] : [],
  );
  return keptApart(await Promise.all(found));
}

export function filesOfField(field: HTMLInputElement): DroppedFile[] {
  const files = [...(field.files ?? [])].map((file): DroppedFile => [file.webkitRelativePath || file.name, file]);
  return field.webkitdirectory ? files : keptApart(files.map((file) => [file]));
}

/** Things from different places may have one name. The second is then put into a folder "2", and so on. */
function keptApart(things: DroppedFile[][]): DroppedFile[] {
  const seen = new Map<string | undefined, number>();
  return things.flatMap((files) => {
    const name = files[0]?.[0].split('/')[0];
    const number = (seen.get(name) ?? 0) + 1;
    seen.set(name, number);
    return number === 1 ? files : files.map(([path, file]): DroppedFile => [`${number}/${path}`, file]);
  });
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
