import { join } from 'node:path';
import { CHECKPOINT_FILES, towersId, type Checkpoint } from '../../src/model/siglip/folder.js';
import { fingerprintOf } from '../../src/node/siglip/fingerprint.js';

/** What the shipped head is trained on. Export copies it into the manifest, where `viscritic pull` finds it. */
const BASE: Checkpoint = {
  repository: 'google/siglip-base-patch16-224',
  revision: '7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed',
  files: {
    'config.json': { bytes: 432, sha256: 'cd85b3d28829722820bcb89a2cfbb4160e55fd359249a3044da724166a8d9688' },
    'tokenizer_config.json': { bytes: 711, sha256: 'd6423dae508cc3a129d22ea443841c111832a1a73125b8f25ea8736951698bcb' },
    'tokenizer.json': { bytes: 2399357, sha256: 'c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920' },
    'model.safetensors': {
      bytes: 812672320,
      sha256: '2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8',
    },
  },
};

/** Pins the SigLIP checkpoint in a folder, or else gives the shipped model's. */
export async function checkpointIn(folder?: string): Promise<Checkpoint> {
  if (!folder) return BASE;
  const files = {} as Checkpoint['files'];
  for (const name of CHECKPOINT_FILES) files[name] = await fingerprintOf(join(folder, name));
  return towersId({ files }) === towersId(BASE) ? BASE : { files };
}
