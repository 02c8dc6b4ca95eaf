// Kustomize's own transformers, as a kustomization's fields and as documents of `apiVersion: builtin`.
import { documentsInline, documentsNamed, type Accumulation } from './accumulation';
import {
  ALL_LABELS,
  ANNOTATIONS,
  OWN_LABELS,
  reach,
  REPLICAS,
  specsFor,
  specsIn,
  TEMPLATE_LABELS,
  type FieldSpec,
} from './field-specs';
import { generate } from './generators';
import { applyByName, applyPatchEntry } from './patches';
import { applyReplacements } from './replacements';
import { isClusterWide, type Resource } from './resource';
import { childOf, put, traced, type Traced } from '../../provenance/traced';
import { itemsOf, setting, textOf, valueOf, type Written } from '../../provenance/written';

const NEVER_AFFIXED = new Set(['CustomResourceDefinition', 'APIService', 'Namespace']);

/** In kustomize's order. */
export function transform(build: Accumulation, layer: Written): void {
  for (const entry of itemsOf(layer, 'patchesStrategicMerge')) applyByName(build, documentsNamed(build, entry), entry);
  for (const entry of itemsOf(layer, 'patches')) applyPatchEntry(build, entry);
  setNamespace(build.resources, setting(layer, 'namespace'));
  affix(build.resources, textOf(layer, 'namePrefix'), textOf(layer, 'nameSuffix'));
  for (const entry of itemsOf(layer, 'labels')) {
    const includes = (key: string): boolean => valueOf(setting(entry, key)) === true;
    const usual = includes('includeSelectors')
      ? ALL_LABELS
      : includes('includeTemplates')
        ? TEMPLATE_LABELS
        : OWN_LABELS;
    addPairs(build, setting(entry, 'pairs'), [...usual, ...specsIn(entry, 'fields')]);
  }
  addPairs(build, setting(layer, 'commonLabels'), ALL_LABELS);
  addPairs(build, setting(layer, 'commonAnnotations'), ANNOTATIONS);
  for (const entry of itemsOf(layer, 'patchesJson6902')) applyPatchEntry(build, entry);
  for (const entry of itemsOf(layer, 'replicas')) setReplicas(build, entry, REPLICAS);
  for (const entry of [...itemsOf(layer, 'images'), ...itemsOf(layer, 'imageTags')]) setImage(build, entry);
  applyReplacements(build, layer);
}

export function runBuiltIn(build: Accumulation, plugin: Written): void {
  const specs = specsIn(plugin, 'fieldSpecs');
  switch (textOf(plugin, 'kind')) {
    case 'ConfigMapGenerator':
      return generate(build, 'ConfigMap', plugin);
    case 'SecretGenerator':
      return generate(build, 'Secret', plugin);
    case 'PatchTransformer':
    case 'PatchJson6902Transformer':
      return applyPatchEntry(build, plugin);
    case 'PatchStrategicMergeTransformer': {
      const inline = textOf(plugin, 'patches') ? documentsInline(setting(plugin, 'patches')) : [];
      const named = itemsOf(plugin, 'paths').flatMap((entry) => documentsNamed(build, entry));
      return applyByName(build, [...named, ...inline], plugin);
    }
    case 'NamespaceTransformer': {
      const isUnsetOnly = valueOf(setting(plugin, 'unsetOnly')) === true;
      const resources = build.resources.filter(
        ({ identity }) => !isUnsetOnly || (!identity.namespace && !isClusterWide(identity)),
      );
      const renamesNamespaces = specs.some(({ path }) => path.join('/') === 'metadata/name');
      const namespace = setting(setting(plugin, 'metadata'), 'namespace');
      return setNamespace(
        resources.filter(({ identity }) => renamesNamespaces || identity.kind !== 'Namespace'),
        namespace,
      );
    }
    case 'PrefixTransformer':
    case 'SuffixTransformer':
    case 'PrefixSuffixTransformer': {
      const ofNames = specs.filter(({ path }) => path.join('/') === 'metadata/name');
      const resources = build.resources.filter(({ identity }) => specsFor(ofNames, identity).length > 0);
      return affix(resources, textOf(plugin, 'prefix'), textOf(plugin, 'suffix'));
    }
    case 'LabelTransformer':
      return addPairs(build, setting(plugin, 'labels'), specs);
    case 'AnnotationsTransformer':
      return addPairs(build, setting(plugin, 'annotations'), specs);
    case 'ReplicaCountTransformer':
      return setReplicas(build, setting(plugin, 'replica'), specs);
    case 'ImageTagTransformer':
      return setImage(build, setting(plugin, 'imageTag'));
    case 'ReplacementTransformer':
      return applyReplacements(build, plugin);
  }
}

function setNamespace(resources: readonly Resource[], written: Written): void {
  const namespace = textOf(written);
  if (!namespace) return;
  for (const resource of resources) {
    const { kind, group } = resource.identity;
    const field = kind === 'Namespace' && group === '' ? 'name' : 'namespace';
    if (field === 'namespace' && isClusterWide(resource.identity)) continue;
    resource.becomes({ [field]: namespace });
    resource.changedBy(written, ['metadata', field]);
    resource.edit((root) => put(root, ['metadata', field], traced(written)));
  }
}

function affix(resources: readonly Resource[], prefix: string, suffix: string): void {
  if (!prefix && !suffix) return;
  for (const resource of resources.filter(({ identity }) => !NEVER_AFFIXED.has(identity.kind))) {
    resource.becomes({ name: prefix + resource.identity.name });
    const name = resource.identity.name + suffix;
    resource.becomes({ name });
    resource.edit((root) => Object.assign(childOf(root, 'metadata', 'name') ?? {}, { content: name }));
  }
}

function addPairs({ resources }: Accumulation, pairs: Written, specs: readonly FieldSpec[]): void {
  const items = itemsOf(pairs);
  if (items.length === 0) return;
  for (const resource of resources) {
    const own = specsFor(specs, resource.identity);
    for (const { path, create } of own) if (create) resource.changedBy(pairs, path);
    resource.edit((root) => {
      for (const holder of own.flatMap((spec) => reach(root, spec, pairs)))
        for (const pair of items) put(holder, pair.path.slice(-1), traced(pair));
    });
  }
}

function setReplicas({ resources, buildErrors }: Accumulation, entry: Written, specs: readonly FieldSpec[]): void {
  const [name, count] = [setting(entry, 'name'), setting(entry, 'count')];
  const named = resources.filter(
    ({ earlier, identity }) => earlier.some((was) => was.name === textOf(name)) && specsFor(specs, identity).length > 0,
  );
  if (named.length === 0) buildErrors.push({ type: 'replicas', at: name });
  for (const resource of named) {
    resource.aims.push(name);
    for (const { path } of specsFor(specs, resource.identity)) {
      resource.changedBy(count, path);
      resource.edit((root) => put(root, path, traced(count)));
    }
  }
}

function setImage({ resources, imageChanges }: Accumulation, entry: Written): void {
  const [name, newName, newTag, digest] = ['name', 'newName', 'newTag', 'digest'].map((key) => textOf(entry, key));
  const from = setting(entry, digest ? 'digest' : newTag ? 'newTag' : 'newName');
  const change = (image: Traced): void => {
    const text = typeof image.content === 'string' ? image.content : '';
    const version = text.slice(name!.length);
    if (!text.startsWith(name!) || !/^($|[:@][^/]*$)/.test(version)) return;
    const newVersion = (newTag && `:${newTag}`)! + (digest && `@${digest}`)!;
    Object.assign(image, { from, content: (newName || name)! + (newVersion || version) });
  };
  const met = new Map<Resource, string[]>();
  for (const resource of resources) {
    met.set(resource, []);
    resource.edit((root) => {
      const images = imagesIn(root);
      met.set(
        resource,
        images.flatMap(({ content }) => (typeof content === 'string' ? content : [])),
      );
      images.forEach(change);
    });
  }
  imageChanges.push({
    entry,
    *images() {
      for (const resource of met.keys()) {
        // Kustomize leaves them alone, and they are large.
        if (resource.identity.kind === 'CustomResourceDefinition') continue;
        void resource.fields;
        yield* met.get(resource)!;
      }
    },
  });
}

function imagesIn({ content }: Traced): Traced[] {
  if (Array.isArray(content)) return content.flatMap(imagesIn);
  if (!(content instanceof Map)) return [];
  return [...content].flatMap(([key, child]) =>
    (key === 'containers' || key === 'initContainers') && Array.isArray(child.content)
      ? child.content.flatMap((container) => childOf(container, 'image') ?? [])
      : imagesIn(child),
  );
}
