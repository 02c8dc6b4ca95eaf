// Paths that lead nowhere, whichever repository they are in.
import type { SourceFault } from '../../model/build';
import missingPath from '../../rules/gitops/missing-path';
import { quote } from '../../model/wording';
import { set } from '../../syntax/edit';
import type { Traced } from '../../provenance/traced';
import { valueOf } from '../../provenance/written';
import { faultAt, textAt } from './fields';

function rewritten({ from, content }: Traced, meant: string, message: string): SourceFault {
  const fixes =
    valueOf(from) === content ? [{ title: `Change to ${quote(meant)}`, edits: [set(from.path, meant)] }] : [];
  return faultAt(missingPath, from, { message, fixes });
}

export const absolutePath = (field: Traced): SourceFault =>
  rewritten(
    field,
    textAt(field).replace(/^\/+/, '') || '.',
    'Argo CD takes only a path that is relative to the repository, so nothing is deployed: "app path is absolute".',
  );

export const windowsPath = (field: Traced): SourceFault =>
  rewritten(
    field,
    textAt(field).replaceAll('\\', '/'),
    'To the controller a backslash is part of a name, so this path does not exist and nothing is deployed.',
  );
