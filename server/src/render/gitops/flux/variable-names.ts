import type { SourceFault } from '../../../model/build';
import { editsTo, type Fix } from '../../../model/rule';
import { isUnknown } from '../../../data';
import invalidVariable from '../../../rules/gitops/invalid-variable';
import { quote } from '../../../model/wording';
import { renameKey, set } from '../../../syntax/edit';
import { valueOf } from '../../../provenance/written';
import type { Part } from '../declared-build';
import { faultAt, nodesIn } from '../fields';

const VALID_NAME = /^[A-Za-z_]\w*$/;

/** One such name stops the whole build, though nothing may use it. */
export function invalidNames(part: Part): SourceFault[] {
  const { definitions = [] } = part.variables?.() ?? {};
  return [...definitions]
    .filter(([name]) => !VALID_NAME.test(name) && !isUnknown(name))
    .map(([name, written]) => {
      const isKey = written.path.at(-1) === name;
      const meant = name.replace(/\W/g, '_').replace(/^\d/, '_$&');
      const edits = [renameKey(written.path, meant), ...usesRenamed(part, name, meant)];
      return faultAt(invalidVariable, written, {
        key: isKey,
        message: `A variable's name takes only letters, digits and _, and no digit first. Flux stops at ${quote(name)}: "var name is invalid".`,
        fixes: isKey ? [{ title: `Rename to ${meant}`, edits }] : [],
      });
    });
}

function usesRenamed({ unsubstituted = [] }: Part, name: string, meant: string): Fix['edits'] {
  const [old, renamed] = [`\${${name}}`, `\${${meant}}`];
  return unsubstituted
    .flatMap(({ fields }) => [...nodesIn(fields())])
    .flatMap(({ from, content }) =>
      typeof content === 'string' && content.includes(old) && valueOf(from) === content
        ? editsTo(from.object, set(from.path, content.split(old).join(renamed)))
        : [],
    );
}
