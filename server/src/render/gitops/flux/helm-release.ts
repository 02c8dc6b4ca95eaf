import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { isMap, isUnknown } from '../../../data';
import type { RemoteChart } from '../../../model/build';
import { fileUri } from '../../../model/uris';
import { childOf, type Traced } from '../../../provenance/traced';
import { below, valueOf } from '../../../provenance/written';
import { CHART_FILE, DEFAULTS_FILE, uriIn } from '../../helm/chart';
import type { HelmOptions } from '../../helm/release-view';
import type { Declaration, Surroundings } from '../declaration';
import { elsewhere, unlocated, failing, type Follower, type Part } from '../declared-build';
import { filesIn, isSet, itemsAt, mapOf, textAt, writtenAt } from '../fields';
import { chartPart } from '../parts/chart';
import { withCommonMetadata } from '../parts/common-metadata';
import { postRendered } from '../parts/post-render';
import { Values } from '../values';
import { patchesOf } from './additions';
import { Artifact, lacking } from './artifact';
import { locateIn, sourceNamed } from './lookup';
import { addReleaseValues, doubting } from './release-values';

/** Flux applies a chart's `crds/` by themselves, before any post-renderer. */
const FROM_CRDS = /^# Source: [^/\n]+\/(charts\/[^/\n]+\/)*crds\//m;
const HOOK = /["']?helm\.sh\/hook["']?:/;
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
        createsNamespace: target !== '' && isSet(spec, 'install', 'createNamespace'),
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

  const valuesFiles = [childOf(template, 'valuesFile') ?? [], itemsAt(template, 'valuesFiles')].flat();
  let chart: string | RemoteChart | undefined;
  const path = childOf(template, 'chart');
  if (textAt(reference, 'kind') === 'OCIRepository') chart = inRegistry(template);
  else if (textAt(template, 'sourceRef', 'kind') === 'HelmRepository') chart = inRepository(template, source);
  else if (path) {
    const located = locateIn(childOf(template, 'sourceRef'), path, declaration, surroundings);
    if ('unknown' in located) return unlocated(located, childOf(source, 'spec', 'ref') ?? path);
    if ('missing' in located) return failing(located.missing);
    if (!files.exists(uriIn(fileUri(located.path), CHART_FILE))) return elsewhere('its chart is not a folder');
    chart = located.path;
    const artifact = new Artifact(files, located.root, source);
    const isGit = textAt(template, 'sourceRef', 'kind') === 'GitRepository';
    const lack = isGit && lacking(artifact, [join(chart, CHART_FILE)], path.from);
    if (lack) return lack;
    for (const file of valuesFiles) {
      const full = join(located.root, textAt(file));
      if (files.exists(fileUri(full))) values.addFile(files, fileUri(full), file.from);
      else if (!isSet(template, 'ignoreMissingValuesFiles')) {
        const absent = repositories.absent(full, located.root, file);
        return 'missing' in absent ? failing(absent.missing) : elsewhere(absent.unknown);
      }
    }
  }
  if (!chart && referenced && textAt(reference, 'kind') === 'OCIRepository')
    return elsewhere('its OCIRepository needs a url that starts with oci://, and a tag or a semver range');
  if (!chart) return elsewhere("its chart's source is not in these files");
  values.hasHidden = typeof chart !== 'string' && valuesFiles.length > 0;
  // They take the place of the chart's own values.yaml, so that counts only if it is listed.
  const withoutDefaults =
    typeof chart === 'string' && valuesFiles.length > 0 && values.files[0] !== uriIn(fileUri(chart), DEFAULTS_FILE);
  const overruling = addReleaseValues(values, declaration, surroundings);

  // A git source has no say in what its chart makes, and one serves many releases.
  const sources = [referenced, typeof chart === 'string' ? undefined : source];
  const inputs = [...values.files, ...sources.flatMap((each) => (each ? filesIn(each) : []))];
  const use = {
    chart,
    origin,
    version: (childOf(template, 'version') ?? childOf(template, 'ref', 'semver') ?? childOf(template, 'ref', 'tag'))
      ?.from,
    name,
    namespace,
    values,
    ownValues,
    alsoInPlace: [declaration.written, ...(declaration.patches ?? [])]
      .filter((each) => isMap(valueOf(each)))
      .map((each) => below(each, 'spec', 'values')),
    inputs,
    withoutDefaults,
    options: optionsOf(childOf(fields, 'spec')),
  };
  const steps = itemsAt(fields, 'spec', 'postRenderers')
    .flatMap((each) => childOf(each, 'kustomize') ?? [])
    .map((step) =>
      mapOf(step.from, [
        ['patches', patchesOf(step)],
        ['images', childOf(step, 'images')],
      ]),
    );
  const skipsHooks = textAt(fields, 'spec', 'postRenderStrategy') === 'nohooks';
  const isLeftAlone = (text: string): boolean => FROM_CRDS.test(text) || (skipsHooks && HOOK.test(text));
  const patched = postRendered(chartPart(surroundings, use), steps, isLeftAlone);
  return doubting(withCommonMetadata(patched, childOf(fields, 'spec', 'commonMetadata'), isLeftAlone), overruling);
}

function optionsOf(spec: Traced | undefined): HelmOptions {
  const skipsAtInstall = textAt(spec, 'install', 'crds') === 'Skip' || isSet(spec, 'install', 'skipCRDs');
  return {
    // An upgrade leaves CRDs alone unless it is told otherwise.
    skipsCrds: skipsAtInstall && !textAt(spec, 'upgrade', 'crds').startsWith('Create'),
    skipsSchemas: isSet(spec, 'install', 'disableSchemaValidation'),
    skipsHooks: isSet(spec, 'install', 'disableHooks') && isSet(spec, 'upgrade', 'disableHooks'),
    runsTests: isSet(spec, 'test', 'enable'),
  };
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
