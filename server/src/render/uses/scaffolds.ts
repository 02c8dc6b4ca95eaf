// The files that a generator copies and fills in: helm create, Cookiecutter, Copier, makejinja, Backstage and Ansible.
import { at, listAt, select, stringAt, type Value } from '../../data';
import type { Files } from '../../model/files';
import { folderOf, nameOf } from '../../model/uris';
import { CHART_FILE, childrenOf, dataOf, uriIn } from '../helm/chart';
import { documentsOf } from '../sources';
import { allAt, type Naming } from './naming';

/** The names under which these tools look for their settings. */
export const GENERATOR_FILE = /^(?:Chart\.yaml|cookiecutter\.json|copier\.ya?ml|makejinja\.toml)$/;
export const GENERATOR_TEXT = /apiVersion["']?: *["']?scaffolder\.backstage\.io\/|\bwith_[\w.]*filetree:/;

/** What `helm create --starter` replaces with the new chart's name. */
const CHART_NAME = '<CHARTNAME>';
const VARIABLE = /\$?\{\{.*?\}\}/g;
const DEEPEST_BLOCK = 8;

export function namingsOfGenerator(files: Files, uri: string): Naming[] {
  return scaffoldsOf(files, uri).map((scaffold) => ({ ...scaffold, owner: 'scaffold' }));
}

function scaffoldsOf(files: Files, uri: string): Naming[] {
  const folder = folderOf(uri);
  const whole = (own: string): Naming => ({ folder: own, matches: () => true });
  switch (nameOf(uri)) {
    case CHART_FILE:
      return isStarter(files, folder) ? [whole(folder)] : [];
    case 'cookiecutter.json':
      return childrenOf(files, folder)
        .filter((child) => /\{\{.*cookiecutter.*\}\}/.test(nameOf(child)))
        .map(whole);
    case 'copier.yml':
    case 'copier.yaml': {
      const settings = documentsOf(files, uri).find(({ data }) => at(data, '_subdirectory'))?.data;
      const path = stringAt(settings, '_subdirectory');
      // Without one, the repository's own files lie among those that it copies.
      return path ? below(folder, path) : [];
    }
    case 'makejinja.toml':
      return makejinjaInputs(files.text(uri) ?? '').flatMap((path) => below(folder, path));
    default:
      return documentsOf(files, uri).flatMap(({ data }) => [...skeletons(data, folder), ...fileTrees(data, folder)]);
  }
}

function makejinjaInputs(settings: string): string[] {
  const [, list = ''] = /^[ \t]*inputs *= *\[([^\]]*)\]/m.exec(settings) ?? [];
  return [...list.matchAll(/#.*|(["'])(.*?)\1/g)].flatMap(([, , path]) => path ?? []);
}

function isStarter(files: Files, folder: string): boolean {
  if (stringAt(dataOf(files, uriIn(folder, CHART_FILE)), 'name')?.includes(CHART_NAME)) return true;
  const helpers = files.text(uriIn(folder, 'templates/_helpers.tpl')) ?? '';
  const defined = [...helpers.matchAll(/\bdefine +"([^"]*)"/g)].map(([, name]) => name!);
  return defined.length > 0 && defined.every((name) => name.includes(CHART_NAME));
}

/** A path that starts with a variable could be any. */
function below(folder: string, path: string): Naming[] {
  const pattern = path.replace(VARIABLE, '*').replace(/^\.\//, '');
  return /^(?!\.?\/?$)[\w.]/.test(pattern) && !pattern.includes(':') ? [allAt(folder, pattern)] : [];
}

function skeletons(template: Value, folder: string): Naming[] {
  return select(template, 'spec.steps.*')
    .filter(({ value }) => /^fetch:(?:template|cookiecutter)/.test(stringAt(value, 'action') ?? ''))
    .flatMap(({ value }) => below(folder, stringAt(value, 'input', 'url') ?? ''));
}

/** The folders that tasks run through Ansible's template module, file by file. */
function fileTrees(tasks: Value | undefined, folder: string, depth = 0): Naming[] {
  if (depth > DEEPEST_BLOCK) return [];
  return listAt(tasks).flatMap((task) => {
    const inner = ['tasks', 'block'].flatMap((key) => fileTrees(at(task, key), folder, depth + 1));
    if (!at(task, 'template') && !at(task, 'ansible.builtin.template')) return inner;
    const paths = ['with_filetree', 'with_community.general.filetree']
      .flatMap((key) => at(task, key) ?? [])
      .filter((path) => typeof path === 'string');
    // Ansible looks beside the file of tasks, and in its role's or its playbook's folder.
    const homes = [folder, ...(depth === 0 ? [folderOf(folder)] : [])];
    return paths.flatMap((path) => homes.flatMap((home) => below(home, path)));
  });
}
