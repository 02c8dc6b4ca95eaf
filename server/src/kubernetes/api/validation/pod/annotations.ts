// The annotations whose values the server reads in a pod.
// Follows pkg/apis/core/validation/validation.go: ValidatePodSpecificAnnotations, validateSeccompAnnotationsAndFields,
//   validateAppArmorAnnotationsAndFieldsMatchOnCreate.
import { isMap, type Value } from '../../../../data';
import { Field } from '../field';
import type { Format } from '../formats';
import type { Pod } from './parts';
import { descendingPath } from './paths';
import { checkTolerations } from './tolerations';

export const MIRROR_ANNOTATION = 'kubernetes.io/config.mirror';
const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';
const TOLERATIONS = 'scheduler.alpha.kubernetes.io/tolerations';
const POD_SECCOMP = 'seccomp.security.alpha.kubernetes.io/pod';
const CONTAINER_SECCOMP = 'container.seccomp.security.alpha.kubernetes.io/';
const APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io/';
const LOCAL = 'localhost/';

/** The `type` of the field that says the same as an annotation. */
const PROFILE_TYPES = new Map([
  ['runtime/default', 'RuntimeDefault'],
  ['docker/default', 'RuntimeDefault'],
  ['unconfined', 'Unconfined'],
]);

const deletionCost: Format = (text) =>
  /^(0|-\d+|[1-9]\d*)$/.test(text) && Number(text) >= -(2 ** 31) && Number(text) < 2 ** 31
    ? undefined
    : 'must be a 32bit integer';

const seccompProfile: Format = (text) => {
  if (text.startsWith(LOCAL)) return descendingPath(text.slice(LOCAL.length));
  return PROFILE_TYPES.has(text) ? undefined : 'must be a valid seccomp profile';
};

const appArmorProfile: Format = (text) =>
  ['', 'runtime/default', 'unconfined'].includes(text) || text.startsWith(LOCAL)
    ? undefined
    : `invalid AppArmor profile name: ${JSON.stringify(text)}`;

export function checkPodAnnotations(pod: Pod): void {
  const { metadata, spec, containers } = pod;
  for (const annotation of metadata.get('annotations').entries) {
    const { name } = annotation;
    if (name === DELETION_COST) annotation.must(deletionCost);
    else if (name === TOLERATIONS) annotation.ifGiven((text) => tolerationsFault(text, annotation));
    else if (name.startsWith(APP_ARMOR)) checkAppArmor(annotation, pod);
    else if (name === MIRROR_ANNOTATION && spec.get('nodeName').isEmpty) {
      annotation.invalid('must set spec.nodeName if mirror pod annotation is set');
    } else if ((name === POD_SECCOMP || name.startsWith(CONTAINER_SECCOMP)) && annotation.must(seccompProfile)) {
      const holder = name === POD_SECCOMP ? spec : containers.find(isNamed(name.slice(CONTAINER_SECCOMP.length)));
      if (holder) checkAgreement(annotation, holder.get('securityContext', 'seccompProfile'), 'seccomp');
    }
  }
}

const isNamed =
  (name: string) =>
  (container: Field): boolean =>
    container.get('name').text === name;

function checkAppArmor(annotation: Field, { spec, containers, isTemplate }: Pod): void {
  if (!annotation.must(appArmorProfile)) return;
  const name = annotation.key.text.slice(APP_ARMOR.length);
  const container = [...containers, ...spec.get('ephemeralContainers').items].find(isNamed(name));
  if (!container) return annotation.key.invalid('container not found');
  if (spec.get('os', 'name').text === 'windows') return;

  const own = container.get('securityContext', 'appArmorProfile');
  // A Pod's container takes a sound annotation as its own profile, which then overrides the pod's.
  const isAdopted = !isTemplate && !/^$|^localhost\/(\s|$)|\s$/.test(annotation.text);
  if (own.isSet) checkAgreement(annotation, own, 'apparmor');
  else if (!isAdopted) checkAgreement(annotation, spec.get('securityContext', 'appArmorProfile'), 'apparmor');
}

function checkAgreement(annotation: Field, profile: Field, system: string): void {
  const [type, file] = [profile.get('type'), profile.get('localhostProfile')];
  if (!['Localhost', ...PROFILE_TYPES.values()].includes(type.text)) return;
  const isLocal = annotation.text.startsWith(LOCAL);
  if (type.text !== (isLocal ? 'Localhost' : PROFILE_TYPES.get(annotation.text))) {
    type.forbidden(`${system} type in annotation and field must match`, { against: [annotation] });
  } else if (isLocal && file.isSet && annotation.text !== LOCAL + file.text) {
    file.forbidden(`${system} profile in annotation and field must match`, { against: [annotation] });
  }
}

/** The annotation holds tolerations as JSON, whose keys the server reads in any case. */
function tolerationsFault(text: string, { run }: Field): string | undefined {
  const list = parseJson(text);
  if (list === null) return undefined;
  if (!Array.isArray(list) || !list.every((item) => item === null || isMap(item))) {
    return 'must be a JSON list of tolerations';
  }
  const spelt = (key: string): string => key.toLowerCase().replace('seconds', 'Seconds');
  const tolerations = list.map((item) =>
    Object.fromEntries(Object.entries(item ?? {}).map(([key, value]) => [spelt(key), value])),
  );
  const inner = new Field({ ...run, refusals: [], isUnsure: false }, tolerations);
  checkTolerations(inner);
  return inner.run.refusals[0]?.message;
}

function parseJson(text: string): Value | undefined {
  try {
    return JSON.parse(text) as Value;
  } catch {
    return undefined;
  }
}
