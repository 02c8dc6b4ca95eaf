// The files that a kustomization's `secretGenerator` reads.
import { dirname, resolve } from 'node:path';
import { fileUri, pathOf } from '../model/uris';
import { parseDocument } from '../syntax/document';
import { splitDocuments } from '../syntax/split';
import { itemsAt, textAt } from './in-document';
import { spanOf, type Marks } from './marks';

export interface GeneratorFile {
  uri: string;
  isEnv: boolean;
}

export function generatorFilesIn(uri: string, text: string): GeneratorFile[] {
  if (!/secretGenerator/i.test(text)) return [];
  return splitDocuments(text)
    .flatMap((piece) => parseDocument(piece.text).root ?? [])
    .flatMap((root) => (textAt(root, 'kind') === 'SecretGenerator' ? root : itemsAt(root, 'secretGenerator')))
    .flatMap((generator) =>
      ['files', 'envs', 'env'].flatMap((field) =>
        itemsAt(generator, field).map((item) => ({
          uri: fileUri(resolve(dirname(pathOf(uri)), textAt(item).replace(/^[^=/]*=/, ''))),
          isEnv: field !== 'files',
        })),
      ),
    );
}

export function markGeneratorFile(marks: Marks, { isEnv }: GeneratorFile): void {
  marks.hideAll();
  // Padding makes a stray line of base64 look like a key.
  for (const key of isEnv ? marks.text.matchAll(/^(?:export )?[\w.-]+=(?=[^=\r\n])/gm) : []) marks.show(spanOf(key));
}
