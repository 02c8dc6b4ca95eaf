// One git repository may hold several trees, such as examples, each of which is written as if it were the top.
import { stringAt } from '../../data';
import type { Files } from '../../model/files';
import { fileUri, isInside } from '../../model/uris';
import { valueOf } from '../../provenance/written';
import type { ChartFolders } from '../renderer';
import { Cluster } from './cluster';
import type { Surroundings } from './declaration';
import { fileOf, type Deployed } from './deployed';
import { Repositories } from './repository';

/** Under `spec`. */
const PATH_FIELDS = [['path'], ['chart', 'spec', 'chart'], ['source', 'path'], ['sourceHydrator', 'drySource', 'path']];

export class Trees {
  private readonly repositories: Repositories;
  /** The URIs of the folders from which paths lead, the deepest first. */
  private readonly tops: string[];
  private readonly known = new Map<string, Surroundings>();

  constructor(
    private readonly files: Files,
    private readonly written: readonly Deployed[],
    private readonly chartFolders: ChartFolders,
    private readonly declaring: readonly string[],
  ) {
    this.repositories = new Repositories(files);
    this.tops = [...new Set(written.flatMap((object) => this.topsFor(object)))].sort((a, b) => b.length - a.length);
  }

  /** An object sees what is written in its own tree, and then in those around it. */
  around(object: Pick<Deployed, 'written'>): Surroundings {
    const own = this.tops.filter((top) => isInside(fileOf(object), top));
    // What lies beside the only tree, such as its bootstrap or an archive, belongs with it.
    const tops = [...own, '', ...(own.length === 0 && this.tops.length === 1 ? this.tops : [])];
    if (!this.known.has(tops[0]!)) {
      const loose = new Cluster('', '');
      const homes = this.written.map((each) => this.tops.find((top) => isInside(fileOf(each), top)) ?? '');
      for (const top of tops) for (const each of this.written.filter((_, at) => homes[at] === top)) loose.add(each);
      this.known.set(tops[0]!, {
        files: this.files,
        repositories: this.repositories,
        chartFolders: this.chartFolders,
        declaring: this.declaring,
        loose,
      });
    }
    return this.known.get(tops[0]!)!;
  }

  private topsFor(object: Deployed): string[] {
    return PATH_FIELDS.flatMap((field) => {
      const path = stringAt(valueOf(object.written), 'spec', ...field) ?? '';
      // A single name is found in too many folders by chance.
      const root = /\w\/\w/.test(path) ? this.repositories.rootOf(path, fileOf(object)) : undefined;
      return root === undefined ? [] : fileUri(root);
    });
  }
}
