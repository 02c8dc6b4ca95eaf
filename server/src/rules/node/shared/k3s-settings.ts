// The settings of one k3s or RKE2 node: its config.yaml, then the files of config.yaml.d.
import { select, type Path } from '../../../data';
import { K3S_CONFIG } from '../../../ecosystem/products/k3s';
import { DropIns } from '../../drop-ins';
import type { KubeObject } from '../../../model/object';
import type { Scope } from '../../../model/scope';

const configFiles = new DropIns(K3S_CONFIG, (uri) => {
  const dropIn = /(?<=\.ya?ml)\.d\/([^/]+\.ya?ml)$/i.exec(uri);
  return { host: uri.slice(0, dropIn?.index), order: dropIn?.[1] ?? '' };
});

export interface ListSetting {
  items: string[];
  /** Where it was last set or added to. */
  object: KubeObject;
  path: Path;
}

export function nodeFiles(object: KubeObject, scope: Scope): KubeObject[] {
  return configFiles.filesOf(configFiles.hostOf(object), scope, object);
}

/** A later file replaces the value, or with `key+` adds to it. Lists and commas are alike. */
export function listSetting(files: KubeObject[], name: string): ListSetting | undefined {
  let setting: ListSetting | undefined;
  for (const object of files) {
    for (const { path, value } of select(object.data, '*').filter(
      ({ path }) => path[0] === name || path[0] === `${name}+`,
    )) {
      const items = String(value ?? '')
        .split(',')
        .map((item) => item.trim())
        .filter(Boolean);
      setting = { items: path[0] === name ? items : [...(setting?.items ?? []), ...items], object, path };
    }
  }
  return setting;
}
