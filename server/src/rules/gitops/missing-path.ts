import { join } from 'node:path';
import type { Files } from '../../model/files';
import { defineMessages } from '../../model/message';
import { defineRule, editsTo, reportAt, type Fix, type Report } from '../../model/rule';
import { fileUri } from '../../model/uris';
import { listed, quote } from '../../model/wording';
import { nearMiss } from '../../near-miss';
import { childOf, type Traced } from '../../provenance/traced';
import { valueOf } from '../../provenance/written';
import { textAt } from '../../render/gitops/fields';
import type { MissingPath } from '../../render/gitops/missing-path';
import { set } from '../../syntax/edit';
import { respelling } from './shared/respelling';

const say = defineMessages({
  absent: '{path} does not exist, so nothing is deployed{doubt}.{hint}',
  absolute:
    'Argo CD takes only a path that is relative to the repository, so nothing is deployed: "app path is absolute".',
  backslash: 'To the controller a backslash is part of a name, so this path does not exist and nothing is deployed.',
  unknownRef: 'No source has the ref {ref}, so nothing is deployed.{hint}',
  soleSource:
    '{variable} names one of several sources, and this Application has only one, so nothing is deployed. List the chart under sources, with a repository that has the ref {ref}.',
  noMatch: 'Nothing in this repository matches {pattern}, so it makes no Application.{hint}',
});

export default defineRule({
  id: 'gitops/missing-path',
  severity: 'error',
  summary: 'A path, chart or values file that Flux or Argo CD should deploy does not exist.',
  explanation: `
The controller reports the error and deploys nothing. It is an error where the source is this repository: its URL is one of
git's remotes, or it is Flux's own \`flux-system\`. It is a warning where only the folders around the path suggest that. A source
that follows a tag, a commit or another branch is not checked.

A path with backslashes fails in any repository, and for Argo CD so does one that starts with a slash. So does a values
file that starts with \`$name\` where no source has that \`ref\`. A git generator's pattern that matches nothing is a warning.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    missingPath: (missing) => [reportAt(missing.field.from, reportOf(missing))],
    *unmatchedPattern({ pattern, missing, hasOtherMatches }) {
      const { hint, fixes } =
        missing?.cause === 'absent' ? respeltPath(missing) : { hint: '', fixes: missing && reportOf(missing).fixes };
      yield reportAt(pattern.from, {
        ...say.noMatch({ pattern: quote(textAt(pattern)), hint }),
        // Beside patterns that work, one may be there for later.
        severity: hasOtherMatches && !fixes?.length ? 'info' : 'warning',
        fixes,
      });
    },
  },
});

type Missing<Cause> = Extract<MissingPath, { cause: Cause }>;

function reportOf(missing: MissingPath): Report {
  const { field } = missing;
  switch (missing.cause) {
    case 'absolute':
      return { ...say.absolute(), fixes: rewriting(field, textAt(field).replace(/^\/+/, '') || '.') };
    case 'backslash':
      return { ...say.backslash(), fixes: rewriting(field, textAt(field).replaceAll('\\', '/')) };
    case 'soleSource':
      return say.soleSource({ variable: `$${missing.ref}`, ref: quote(missing.ref) });
    case 'unknownRef':
      return unknownRefReport(missing);
    case 'absent': {
      const { hint, fixes } = respeltPath(missing);
      const unsure = missing.isSure ? '' : ', if this is the repository that it names';
      const doubt = missing.isOfStandIn ? ', if its generator gives anything' : unsure;
      return {
        ...say.absent({ path: quote(field.content as string), doubt, hint }),
        severity: doubt ? 'warning' : 'error',
        fixes,
      };
    }
  }
}

function rewriting({ from, content }: Traced, meant: string): Fix[] {
  return valueOf(from) === content
    ? [{ id: 'rewrite', title: `Change to ${quote(meant)}`, edits: [set(from.path, meant)] }]
    : [];
}

function unknownRefReport({ field: entry, ref, source, sources }: Missing<'unknownRef'>): Report {
  const refs = sources.flatMap((each) => textAt(each, 'ref') || []);
  const meant = nearMiss(ref, refs) ?? (refs.length === 1 ? refs[0] : undefined);
  const [only, ...others] = sources.filter((each) => each !== source && !childOf(each, 'chart'));
  const fixes: Fix[] = [];
  if (meant) {
    const path = String(valueOf(entry.from)).replace(`$${ref}/`, () => `$${meant}/`);
    fixes.push({ id: 'respell', title: `Change to $${meant}`, edits: [set(entry.from.path, path)] });
  } else if (only && others.length === 0) {
    const edits = editsTo(only.from.object, set([...only.from.path, 'ref'], ref));
    fixes.push({ id: 'add-ref', title: `Give the other source the ref ${ref}`, edits });
  }
  const hint = refs.length > 0 ? ` There is ${listed(refs.map(quote))}.` : '';
  return { ...say.unknownRef({ ref: quote(ref), hint }), fixes };
}

function respeltPath({ field, files, base }: Missing<'absent'>): ReturnType<typeof respelling> {
  return respelling(field, alternatives(files, base, String(field.content)));
}

/** The paths that exist and differ from this one in one step. */
function alternatives(files: Files, base: string, written: string): string[] {
  const exists = (...steps: string[]): boolean => files.exists(fileUri(join(base, ...steps)));
  const steps = written.split('/');
  const broken = steps.findIndex((_, depth) => !exists(...steps.slice(0, depth + 1)));
  const parent = join(base, ...steps.slice(0, broken));
  return files.disk
    .entriesOf(parent)
    .map(({ name }) => steps.with(broken, name).join('/'))
    .filter((path) => exists(path));
}
