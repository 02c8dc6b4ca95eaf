import ignore, { type Ignore } from 'ignore';
import { parseRelease, parseVersion, type Version } from '../kubernetes/version';
import { isRuleLevel, type Configuration, type RuleLevel } from './configuration-file';
import { folderOf, isInside, relativePath } from '../model/uris';
import { familyOf } from './rule-levels';

/** The editor's `leadline.*` settings, which are not validated before they arrive. */
export interface EditorSettings {
  rules?: unknown;
  ignore?: unknown;
  kubernetesVersion?: unknown;
}

export interface Settings {
  /** The level that is set for a rule, if any. */
  levelOf(id: string): RuleLevel | undefined;
  version?: Version;
  /** The version with its patch number. */
  release?: string;
}

/** The key of the editor's settings for files outside every workspace folder. */
export const EVERYWHERE = '';

interface FolderSettings {
  configuration: Configuration;
  ignored?: Ignore;
}

function folderSettings(configuration: Configuration): FolderSettings {
  const { ignore: patterns } = configuration;
  return {
    configuration,
    ignored: patterns.length > 0 ? ignore({ allowRelativePaths: true }).add(patterns) : undefined,
  };
}

/** A file's settings are those of the nearest .leadline.yaml above it, with the editor's on top. */
export class SettingsStore {
  private readonly files = new Map<string, FolderSettings>();
  private readonly editor = new Map<string, FolderSettings>();
  private readonly byFolder = new Map<string, Settings>();

  /** Returns whether anything changed. */
  setFile(folder: string, configuration: Configuration | undefined): boolean {
    return this.set(this.files, folder, configuration);
  }

  setEditor(root: string, { rules, ignore, kubernetesVersion }: EditorSettings): boolean {
    const levels = Object.entries(rules ?? {}).filter((entry): entry is [string, RuleLevel] => isRuleLevel(entry[1]));
    return this.set(this.editor, root, {
      rules: Object.fromEntries(levels),
      ignore: Array.isArray(ignore) ? ignore.filter((pattern) => typeof pattern === 'string') : [],
      kubernetesVersion: typeof kubernetesVersion === 'string' ? kubernetesVersion : undefined,
      helm: [],
      crds: [],
    });
  }

  for(uri: string): Settings {
    const folder = folderOf(uri);
    let settings = this.byFolder.get(folder);
    if (!settings) {
      const [file, editor] = this.layers(uri).map((found) => found?.[1].configuration);
      const release = parseRelease(editor?.kubernetesVersion) ?? parseRelease(file?.kubernetesVersion);
      const levels = { ...file?.rules, ...editor?.rules };
      // A rule's own entry wins over its family's, wherever each is written.
      const isEmpty = Object.keys(levels).length === 0;
      const levelOf = (id: string): RuleLevel | undefined =>
        isEmpty ? undefined : (levels[id] ?? levels[familyOf(id)]);
      settings = { levelOf, version: parseVersion(release), release };
      this.byFolder.set(folder, settings);
    }
    return settings;
  }

  /** The configured baseline, and the URI of the folder that its path counts from. */
  baselineFor(uri: string): { folder: string; path: string } | undefined {
    const [folder, settings] = this.layers(uri)[0] ?? [];
    const path = settings?.configuration.baseline;
    return folder === undefined || path === undefined ? undefined : { folder, path };
  }

  /** A folder's URI must end in a slash. */
  isIgnored(uri: string): boolean {
    if (this.files.size + this.editor.size === 0) return false;
    return this.layers(uri).some((found) => found?.[1].ignored?.ignores(relativePath(uri, found[0]) || '.'));
  }

  /** Every .leadline.yaml, with the URI of its folder. */
  configurations(): [string, Configuration][] {
    return [...this.files].map(([folder, { configuration }]) => [folder, configuration]);
  }

  private layers(uri: string): ([string, FolderSettings] | undefined)[] {
    return [this.files, this.editor].map(
      (layers) =>
        [...layers]
          .filter(([folder]) => folder === EVERYWHERE || isInside(uri, folder))
          .sort(([a], [b]) => b.length - a.length)[0],
    );
  }

  private set(layers: Map<string, FolderSettings>, folder: string, configuration: Configuration | undefined): boolean {
    if (JSON.stringify(layers.get(folder)?.configuration) === JSON.stringify(configuration)) return false;
    if (configuration) layers.set(folder, folderSettings(configuration));
    else layers.delete(folder);
    this.byFolder.clear();
    return true;
  }
}
