import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { isMap, isUnknown } from '../../../data';
import type { RemoteChart } from '../../../model/build';
import { fileUri, folderOf } from '../../../model/uris';
import { ofTargetPath } from '../../../provenance/retyping';
import { childOf, type Traced } from '../../../provenance/traced';
import { below, valueOf } from '../../../provenance/written';
import { CHART_FILE, uriIn } from '../../helm/chart';
import type { Declaration, Surroundings } from '../declaration';
import { elsewhere, failing, type Follower, type Part } from '../declared-build';
import { filesIn, isSet, itemsAt, textAt, UNKNOWN_VALUE, writtenAt } from '../fields';
import { chartPart } from '../parts/chart';
import { postRendered } from '../parts/post-render';
import { Values } from '../values';
import { locateIn, objectNamed, sourceNamed } from './lookup';

const LONGEST_NAME = 53;
const HASH_LENGTH = 12;

export const followHelmRelease: Follower = (declaration, surroundings) => {
  const { identity, fields, cluster } = declaration;
  const spec = childOf(fields, 'spec');
  if (!childOf(spec, 'chart', 'spec') && !childOf(spec, 'chartRef')) return [];
  const target = textAt(spec, 'targetNamespace');
  const name = shortened(textAt(spec, 'releaseName') || (target ? `${target}-${identity.name}` : identity.name));
  const namespace = target || identity.namespace;
  const kubeConfig = ['secretRef', 'configMapRef'].map((key) => textAt(spec, 'kubeConfig', key, 'name'));
  return [
    {
      kind: identity.kind,
      name: [identity.namespace ?? [], identity.name].flat().join('/'),
      parts: [partOf(name, namespace, declaration, surroundings)],
      destination: cluster.reaching(kubeConfig.join('')),
      delivery: {
        by: 'Flux',
        namespace: isUnknown(namespace) ? undefined : namespace,
        createsNamespace: isSet(spec, 'install', 'createNamespace'),
      },
    },
  ];
};

function shortened(name: string): string {
  if (name.length <= LONGEST_NAME) return name;
  const hash = createHash('sha256').update(name).digest('hex').slice(0, HASH_LENGTH);
  return `${name.slice(0, LONGEST_NAME - HASH_LENGTH - 1)}-${hash}`;
}

function partOf(
  name: string,
  namespace: string | undefined,
  declaration: Declaration,
  surroundings: Surroundings,
): Part {
  const { fields } = declaration;
  const { files, repositories } = surroundings;
  const reference = childOf(fields, 'spec', 'chartRef');
  const referenced = reference && sourceNamed(reference, declaration, surroundings);
  const template = childOf(fields, 'spec', 'chart', 'spec') ?? childOf(referenced, 'spec');
  const origin = writtenAt(fields, reference ? ['spec', 'chartRef', 'name'] : ['spec', 'chart', 'spec', 'chart']);
  const source = sourceNamed(childOf(template, 'sourceRef'), declaration, surroundings);
  const ownValues = writtenAt(fields, ['spec', 'values']);
  const values = new Values(ownValues);

  let chart: string | RemoteChart | undefined;
  const path = childOf(template, 'chart');
  if (textAt(reference, 'kind') === 'OCIRepository') chart = inRegistry(template);
  else if (textAt(template, 'sourceRef', 'kind') === 'HelmRepository') chart = inRepository(template, source);
  else if (path) {
    const located = locateIn(childOf(template, 'sourceRef'), path, declaration, surroundings);
    if ('unknown' in located) return elsewhere(located.unknown);
    if ('missing' in located) return failing(located.missing);
    if (!files.exists(uriIn(fileUri(located.path), CHART_FILE))) return elsewhere('its chart is not a folder');
    chart = located.path;
    for (const file of itemsAt(template, 'valuesFiles')) {
      const full = join(located.root, textAt(file));
      if (files.exists(fileUri(full))) values.addFile(files, fileUri(full), file.from);
      else if (!isSet(template, 'ignoreMissingValuesFiles')) {
        const absent = repositories.absent(full, located.root, file);
        return 'missing' in absent ? failing(absent.missing) : elsewhere(absent.unknown);
      }
    }
  }
  if (!chart) return elsewhere("its chart's source is not in these files");
  values.hasHidden = typeof chart !== 'string' && itemsAt(template, 'valuesFiles').length > 0;
  for (const each of itemsAt(fields, 'spec', 'valuesFrom')) addReferenced(values, each, declaration, surroundings);
  values.add(childOf(fields, 'spec', 'values'));

  // A git source has no say in what its chart makes, and one serves many releases.
  const sources = [referenced, typeof chart === 'string' ? undefined : source];
  const inputs = [...values.files, ...sources.flatMap((each) => (each ? filesIn(each) : []))];
  const use = {
    chart,
    origin,
    name,
    namespace,
    values,
    ownValues,
    alsoInPlace: [declaration.written, ...(declaration.patches ?? [])]
      .filter((each) => isMap(valueOf(each)))
      .map((each) => below(each, 'spec', 'values')),
    inputs,
  };
  const steps = itemsAt(fields, 'spec', 'postRenderers').flatMap((each) => childOf(each, 'kustomize') ?? []);
  return postRendered(chartPart(surroundings, use), steps);
}

function inRegistry(spec: Traced | undefined): RemoteChart | undefined {
  const [, repository, name] = /^(oci:\/\/.+)\/([^/]+)$/.exec(textAt(spec, 'url')) ?? [];
  const version = textAt(spec, 'ref', 'semver') || textAt(spec, 'ref', 'tag').replace(/@.*/, '');
  return repository && name && version
    ? { repository, name, version, isPlainHttp: isSet(spec, 'insecure') }
    : undefined;
}

function inRepository(template: Traced | undefined, source: Traced | undefined): RemoteChart {
  return {
    repository: textAt(source, 'spec', 'url'),
    name: textAt(template, 'chart'),
    version: textAt(template, 'version') || '*',
    isPlainHttp: isSet(source, 'spec', 'insecure'),
  };
}

/** A Secret's values are never read, so that none can show in a message. */
function addReferenced(values: Values, reference: Traced, declaration: Declaration, surroundings: Surroundings): void {
  const [kind, name, targetPath] = ['kind', 'name', 'targetPath'].map((key) => textAt(reference, key)) as [
    string,
    string,
    string,
  ];
  const source =
    kind === 'ConfigMap'
      ? objectNamed(kind, name, declaration.identity.namespace, declaration, surroundings)
      : undefined;
  const text = childOf(source?.fields(), 'data', textAt(reference, 'valuesKey') || 'values.yaml');
  const inQuotes =
    /^(["'])(.*)\1$/s.exec(textAt(text))?.[2] ?? (isSet(reference, 'literal') ? textAt(text) : undefined);
  if (targetPath && !text) values.set(targetPath, { from: reference.from, content: UNKNOWN_VALUE }, true);
  else if (targetPath && inQuotes !== undefined) values.set(targetPath, { from: text!.from, content: inQuotes }, true);
  else if (targetPath)
    values.set(targetPath, text!, false, {
      source: `valuesFrom, which sets ${targetPath}`,
      definedAt: [],
      ...ofTargetPath(text!),
      namedAt: childOf(reference, 'targetPath')?.from,
    });
  else if (text) values.addText(text, surroundings.files, generatorFile(text));
  else values.hasHidden = true;
}

/** The file of a generator's `files` entry. */
function generatorFile({ from }: Traced): string | undefined {
  if (from.path.at(-2) !== 'files') return undefined;
  return uriIn(
    folderOf(from.object.origin.uri),
    String(valueOf(from))
      .replace(/^[^=/]*=/, '')
      .replace(/^\.\//, ''),
  );
}
