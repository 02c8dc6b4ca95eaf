import type { RemoteChart } from '../../../model/build';
import type { Substitution } from '../../../model/provenance';
import { fileUri } from '../../../model/uris';
import { ofArgoParameter } from '../../../provenance/retyping';
import { childOf, type Traced } from '../../../provenance/traced';
import { below, type Written } from '../../../provenance/written';
import { documentsInString, documentsOf } from '../../sources';
import { failing, type Part } from '../declared-build';
import { isSet, itemsAt, textAt, UNKNOWN_VALUE, writtenAt } from '../fields';
import { chartPart } from '../parts/chart';
import { Values } from '../values';
import type { Setting } from './source-setting';
import { locateValues, unknownRef, type LocalChart } from './values-files';

export function helmPart(source: Traced, chart: LocalChart | RemoteChart, origin: Written, setting: Setting): Part {
  const { files } = setting;
  const helm = childOf(source, 'helm');
  const values = new Values(origin);
  for (const entry of itemsAt(helm, 'valueFiles')) {
    const missing = unknownRef(entry, source, setting);
    if (missing) return failing(missing);
    const located = locateValues(entry, source, chart, setting);
    if ('paths' in located) for (const path of located.paths) values.addFile(files, fileUri(path), entry.from);
    else if ('unknown' in located) values.hasHidden = true;
    else if (!isSet(helm, 'ignoreMissingValueFiles')) return failing(located.missing);
  }
  // The object wins over the string, whole.
  const [object, text] = [childOf(helm, 'valuesObject'), childOf(helm, 'values')];
  if (object) values.add(object);
  else if (text) values.addText(text, files);
  for (const parameter of itemsAt(helm, 'parameters'))
    values.set(
      textAt(parameter, 'name'),
      childOf(parameter, 'value') ?? { ...parameter, content: '' },
      isSet(parameter, 'forceString'),
      substitutionOf(parameter),
    );
  for (const parameter of itemsAt(helm, 'fileParameters'))
    values.set(textAt(parameter, 'name'), { ...parameter, content: UNKNOWN_VALUE }, true);

  const [own] = object
    ? []
    : text
      ? documentsInString(text.from.object, text.from.path)
      : values.files.slice(-1).flatMap((uri) => documentsOf(files, uri));
  return chartPart(setting, {
    chart: 'folder' in chart ? chart.folder : chart,
    origin,
    name: textAt(helm, 'releaseName') || setting.name,
    namespace: textAt(helm, 'namespace') || setting.namespace || undefined,
    values,
    ownValues: own ? { object: own, path: [] } : below(writtenAt(source, ['helm']), 'valuesObject'),
    alsoInPlace: text ? [{ ...text.from, isString: true }] : [],
  });
}

function substitutionOf(parameter: Traced): Substitution {
  return {
    source: `the parameter ${textAt(parameter, 'name')}`,
    definedAt: [],
    namedAt: childOf(parameter, 'name')?.from,
    ...ofArgoParameter(parameter.from, isSet(parameter, 'forceString')),
  };
}
