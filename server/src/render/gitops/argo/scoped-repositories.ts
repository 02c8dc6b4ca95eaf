// The repositories that are scoped to a project, which GetAppProjectByName of Argo CD adds to its sourceRepos.
// Only a Secret's `project` and `url` are read.
import { isUnknown, type Path } from '../../../data';
import { childOf, type Traced } from '../../../provenance/traced';
import type { Followed } from '../declared-build';
import { itemsAt, textAt, UNKNOWN_VALUE } from '../fields';

/** The kinds that are or make a Secret, each with the place of that Secret's metadata and data. */
const TEMPLATES: Record<string, Path> = {
  Secret: [],
  SealedSecret: ['spec', 'template'],
  ExternalSecret: ['spec', 'target', 'template'],
};
const TYPE = ['metadata', 'labels', 'argocd.argoproj.io/secret-type'];

/** One whose URL is encrypted or filled in later is an unknown value. */
export function scopedRepositories(project: string, { declaration: { cluster }, surroundings }: Followed): string[] {
  const beside = [...cluster.beside.values()].flatMap((read) => read());
  return Object.entries(TEMPLATES).flatMap(([kind, template]) =>
    [...cluster.all(kind), ...surroundings.loose.all(kind), ...beside.filter(({ identity }) => identity.kind === kind)]
      .map((each) => each.fields())
      .filter((fields) => (textAt(fields, ...template, ...TYPE) || textAt(fields, ...TYPE)) === 'repository')
      .filter((fields) => [project, UNKNOWN_VALUE].includes(valueIn(fields, template, 'project')))
      .map((fields) => valueIn(fields, template, 'url')),
  );
}

function valueIn(fields: Traced, template: Path, key: string): string {
  const data = textAt(fields, ...template, 'data', key);
  const written = textAt(fields, 'stringData', key) || data;
  if (isUnknown(written) || written.startsWith('ENC[')) return UNKNOWN_VALUE;
  if (written) return written === data && template.length === 0 ? Buffer.from(data, 'base64').toString() : written;
  const isSupplied =
    childOf(fields, 'spec', 'encryptedData', key) !== undefined ||
    itemsAt(fields, 'spec', 'data').some((entry) => textAt(entry, 'secretKey') === key) ||
    (childOf(fields, 'spec', 'dataFrom') !== undefined && !childOf(fields, ...template, 'data'));
  return isSupplied ? UNKNOWN_VALUE : '';
}
