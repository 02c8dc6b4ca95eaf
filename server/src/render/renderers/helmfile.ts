import { nameOf } from '../../model/uris';
import { isAmong } from '../gitops/writers';
import { buildsOf } from '../helmfile/releases';
import { defineRenderer } from '../renderer';

/** The names that helmfile looks for by itself. */
const isHelmfile = (uri: string): boolean =>
  /^helmfile\.ya?ml(\.gotmpl)?$/.test(nameOf(uri)) || /\/helmfile\.d\/[^/]+\.ya?ml(\.gotmpl)?$/.test(uri);

export default defineRenderer({
  entryNames: [],
  declares: (uri, text) => isHelmfile(uri) && /^(releases|helmfiles|bases):/m.test(text),
  survey(input) {
    const builds = input.entries.filter(isHelmfile).flatMap((uri) => buildsOf(uri, input));
    const deployed = new Set(builds.flatMap(({ sources }) => sources));
    return { builds, supersedes: (other) => isAmong(deployed, other), isPartial: () => false };
  },
});
