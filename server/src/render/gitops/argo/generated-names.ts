// The names of the Applications that an ApplicationSet makes.
import { isUnknown } from '../../../data';
import { isDnsSubdomain } from '../../../kubernetes/names';
import type { SourceFault } from '../../../model/build';
import type { Fix } from '../../../model/rule';
import applicationName from '../../../rules/gitops/application-name';
import { quote } from '../../../model/wording';
import { set } from '../../../syntax/edit';
import { childOf, type Traced } from '../../../provenance/traced';
import { valueOf } from '../../../provenance/written';
import { faultAt, relatedTo, textAt } from '../fields';
import { isOpenSet } from './templates';

export interface Generated {
  application: Traced;
  parameters: Traced;
}

const NAME = ['metadata', 'name'];

/** @param earlier Those that the ApplicationSet has made before it. */
export function nameFaults(
  { application, parameters }: Generated,
  template: Traced,
  earlier: readonly Generated[],
): SourceFault[] {
  const [field, name] = [childOf(template, ...NAME), textAt(application, ...NAME)];
  // An open set may stand for no Application at all.
  if (!field || isUnknown(name) || isOpenSet(parameters)) return [];
  if (!isDnsSubdomain(name)) {
    const message = `This makes an Application named ${quote(name)}, which the API server refuses. A name takes only lower-case letters, digits, "-" and ".".`;
    return [
      faultAt(applicationName, field.from, {
        message,
        related: [relatedTo(parameters.from, 'Its parameters')],
        fixes: normalising(field),
      }),
    ];
  }
  const twin = earlier.find((other) => !isOpenSet(other.parameters) && textAt(other.application, ...NAME) === name);
  if (!twin) return [];
  return [
    faultAt(applicationName, field.from, {
      message: `This makes two Applications named ${quote(name)}, and Argo CD reports "contains applications with duplicate name". Put a parameter that tells them apart into the name.`,
      related: [relatedTo(twin.parameters.from, 'The first'), relatedTo(parameters.from, 'The second')],
    }),
  ];
}

function normalising({ from }: Traced): Fix[] {
  const written = String(valueOf(from));
  const meant = written.replace(/(path\.(?:base|file)name)\b/g, '$1Normalized');
  return meant === written ? [] : [{ title: 'Use the normalized name', edits: [set(from.path, meant)] }];
}
