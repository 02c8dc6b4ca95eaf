import { isMap, isUnknown } from '../../../data';
import type { RemoteChart } from '../../../model/build';
import type { Substitution } from '../../../model/provenance';
import { fileUri } from '../../../model/uris';
import { ofArgoParameter } from '../../../provenance/retyping';
import { childOf, type Traced } from '../../../provenance/traced';
import { below, type Written } from '../../../provenance/written';
import { readDocument } from '../../../syntax/document';
import { documentsInString, documentsOf } from '../../sources';
import { failing, type Part } from '../declared-build';
import { isSet, itemsAt, textAt, UNKNOWN_VALUE, writtenAt } from '../fields';
import { chartPart } from '../parts/chart';
import { Values } from '../values';
import { refused } from './refusals';
import { withEnvironment, type Setting } from './source-setting';
import { locateAll, locateValues, type LocalChart } from './values-files';

const KUBE_VERSION = /^\s*v?(\d+(\.\d+)+)/;
const LONGEST_RELEASE_NAME = 53;
const RELEASE_NAME = /^(?=.{1,53}$)[a-z\d]([-a-z\d]*[a-z\d])?(\.[a-z\d]([-a-z\d]*[a-z\d])?)*$/;

export function helmPart(source: Traced, chart: LocalChart | RemoteChart, origin: Written, setting: Setting): Part {
  const { files } = setting;
  const helm = childOf(source, 'helm');
  const unfit = refusedSetting(helm, setting);
  if (unfit) return unfit;
  const values = new Values(origin);
  const valueFiles = locateAll(itemsAt(helm, 'valueFiles'), source, chart, setting);
  if ('missing' in valueFiles) return failing(valueFiles.missing);
  for (const { path, from } of valueFiles.found) values.addFile(files, fileUri(path), from);
  values.hasHidden ||= valueFiles.hasHidden;
  // The object wins over the string, whole.
  const [object, text] = [childOf(helm, 'valuesObject'), childOf(helm, 'values')];
  if (object) values.add(object);
  else if (text) values.addText(text, files);

  // Helm takes every `--set` before any `--set-string`, and both before any `--set-file`.
  const parameters = itemsAt(helm, 'parameters');
  for (const isString of [false, true])
    for (const parameter of parameters.filter((each) => isSet(each, 'forceString') === isString)) {
      const value = withEnvironment(childOf(parameter, 'value') ?? { ...parameter, content: '' }, source, setting);
      if (/^\{[^}]*$/.test(textAt(value))) return refused('openList', value);
      values.setAsFlag(textAt(parameter, 'name'), value, isString, substitutionOf(parameter));
    }
  for (const parameter of itemsAt(helm, 'fileParameters')) {
    const entry = childOf(parameter, 'path') ?? parameter;
    const located = locateValues(entry, source, chart, setting);
    if ('missing' in located) return failing(located.missing);
    // Such a file is often a key, and nothing would keep its text out of a message.
    setting.gaps.push('Leadline does not read the files of its fileParameters');
    values.set(textAt(parameter, 'name'), { ...entry, content: UNKNOWN_VALUE }, true);
  }

  const [own] = object
    ? []
    : text
      ? documentsInString(text.from.object, text.from.path)
      : values.files.slice(-1).flatMap((uri) => documentsOf(files, uri));
  return chartPart(setting, {
    chart: 'folder' in chart ? chart.folder : chart,
    origin,
    version: childOf(source, 'targetRevision')?.from,
    name: textAt(helm, 'releaseName') || setting.name,
    namespace: textAt(helm, 'namespace') || setting.namespace || undefined,
    values,
    ownValues: own ? { object: own, path: [] } : below(writtenAt(source, ['helm']), 'valuesObject'),
    alsoInPlace: text ? [{ ...text.from, isString: true }] : [],
    options: {
      kubeVersion: KUBE_VERSION.exec(textAt(helm, 'kubeVersion'))?.[1],
      apiVersions: [...itemsAt(helm, 'apiVersions').map((each) => textAt(each)), ...(setting.isHydrated ? ['v1'] : [])],
      skipsCrds: isSet(helm, 'skipCrds'),
      skipsSchemas: isSet(helm, 'skipSchemaValidation'),
    },
  });
}

function refusedSetting(helm: Traced | undefined, { name, sources }: Setting): Part | undefined {
  const unfit = (key: string, pattern: RegExp): Traced | undefined => {
    const text = textAt(helm, key);
    return text && !isUnknown(text) && !pattern.test(text) ? childOf(helm, key) : undefined;
  };
  const [version, kubeVersion] = [unfit('version', /^v3$/), unfit('kubeVersion', KUBE_VERSION)];
  if (version) return refused('helmVersion', version);
  if (kubeVersion) return refused('kubeVersion', kubeVersion);
  const releaseName = unfit('releaseName', RELEASE_NAME);
  if (releaseName) return refused('releaseName', releaseName, textAt(releaseName));
  if (!textAt(helm, 'releaseName') && name.length > LONGEST_RELEASE_NAME && !isUnknown(name))
    return refused('releaseName', helm ?? sources[0]!, name);
  const text = childOf(helm, 'valuesObject') ? '' : textAt(helm, 'values');
  const { value = null, problems } = readDocument(text);
  const isNoMap = value !== null && !isMap(value) && problems.length === 0 && !isUnknown(text);
  return isNoMap ? refused('valuesNoMap', childOf(helm, 'values')!) : undefined;
}

function substitutionOf(parameter: Traced): Substitution {
  return {
    source: `the parameter ${textAt(parameter, 'name')}`,
    definedAt: [],
    namedAt: childOf(parameter, 'name')?.from,
    ...ofArgoParameter(parameter.from, isSet(parameter, 'forceString')),
  };
}
