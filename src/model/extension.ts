import { CriticError } from '../core/errors.js';
import { isRecord } from '../core/input.js';
import type { ReadFile } from './folder.js';
import { checkManifest, MANIFEST_FILE, parseManifest, parseObject, type Manifest } from './manifest.js';

/** Keeps the shipped files' names apart from the folder's own: SigLIP has a tokenizer.json too. */
const BORROWED = 'small-';

/** A model as one whole folder, wherever its files lie. */
export interface WholeModel {
  manifest: Manifest;
  read: ReadFile;
  isBorrowed(file: string): boolean;
}

const mapEntries = <From, To>(record: object, map: (key: string, value: From) => [string, To]): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => map(key, value as From)));

/** A manifest with `"extends": "shipped"` names only the roles that it adds to the shipped critic. */
export async function openModel(read: ReadFile, readShipped?: ReadFile): Promise<WholeModel> {
  const { extends: base, ...own } = parseObject(await read(MANIFEST_FILE, () => undefined));
  if (base === undefined) return { manifest: checkManifest(own), read, isBorrowed: () => false };
  if (base !== 'shipped' || !readShipped || !isRecord(own.roles) || !isRecord(own.files)) {
    throw new CriticError('bad-model', `The model's manifest.json can only extend "shipped", with roles and files.`);
  }
  const shipped = parseManifest(await readShipped(MANIFEST_FILE, () => undefined));
  const roles = mapEntries(shipped.roles!, (role, parts: object) => [
    role,
    mapEntries(parts, (part, name: string) => [part, BORROWED + name]),
  ]);
  const files = mapEntries(shipped.files, (name, file) => [BORROWED + name, file]);
  const isBorrowed = (file: string): boolean => file in files;
  return {
    manifest: checkManifest({
      ...shipped,
      ...own,
      roles: { ...roles, ...own.roles },
      files: { ...own.files, ...files },
    }),
    read: (file, ...rest) =>
      isBorrowed(file) ? readShipped(file.slice(BORROWED.length), ...rest) : read(file, ...rest),
    isBorrowed,
  };
}
