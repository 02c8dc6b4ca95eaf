import type { RemoteChart } from '../../../model/build';
import type { Substitution } from '../../../model/provenance';
import { editsTo } from '../../../model/rule';
import { fileUri } from '../../../model/uris';
import { set } from '../../../syntax/edit';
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
    const fault = unknownRef(entry, source, setting);
    if (fault) return failing(fault);
    const located = locateValues(entry, source, chart, setting);
    if ('paths' in located) for (const path of located.paths) values.addFile(files, fileUri(path), entry.from);
    else if ('unknown' in located) values.hasHidden = true;
    else if (!isSet(helm, 'ignoreMissingValueFiles')) return failing(located.fault);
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
  return chartPart(files, {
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
  const { object, path } = parameter.from;
  const isForced = isSet(parameter, 'forceString');
  return {
    source: `the parameter ${textAt(parameter, 'name')}`,
    definedAt: [],
    namedAt: childOf(parameter, 'name')?.from,
    retyping: isForced
      ? 'It is a string there, but the chart prints it without quotes.'
      : 'Helm guesses its type whatever its quotes, unless it has forceString.',
    cures: isForced
      ? []
      : [{ title: 'Add forceString: true', edits: editsTo(object, set([...path, 'forceString'], true)) }],
  };
}
