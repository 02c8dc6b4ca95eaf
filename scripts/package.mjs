import { statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createVSIX } from '@vscode/vsce';

const MAX_BYTES = 3_000_000;
const root = fileURLToPath(new URL('..', import.meta.url));
const packagePath = join(root, 'leadline.vsix');

// Everything is bundled, and there is no public repository for the README's links to point to.
await createVSIX({
  cwd: root,
  packagePath,
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});

const { size } = statSync(packagePath);
if (size > MAX_BYTES) {
  console.error(`leadline.vsix is ${size} bytes, over the limit of ${MAX_BYTES}.`);
  process.exitCode = 1;
}
