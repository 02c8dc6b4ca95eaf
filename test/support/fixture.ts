// Inline workspaces for tests. `⟦text⟧` marks a range that should be underlined, and `‸` a cursor.
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { toMarkdown } from '../../server/src/markup';
import { applyEdits } from '../../server/src/syntax/text';
import { completionsAt, hoverAt } from '../../server/src/ide/assistance';
import { inOrder } from '../../server/src/fixes/candidates';
import { fixPlainFile } from '../../server/src/analysis/fix-all';
import { Trials } from '../../server/src/analysis/trials';
import { Workspace } from '../../server/src/analysis/workspace';
import { RULES_HELD_TO_NEEDS, watchedForTrimming } from './live';

const SHIPPED = fileURLToPath(new URL('../../dist/definitions', import.meta.url));

export const ROOT = 'file:///project';
export const uriOf = (name) => `${ROOT}/${name}`;
const nameOf = (uri) => uri.slice(ROOT.length + 1);

/** Text that starts with a line break is a template literal: it loses that break and its common indentation. */
export function dedent(text) {
  if (!text.startsWith('\n')) return text;
  const lines = text.slice(1).replace(/ +$/, '').split('\n');
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/[^ ]/)));
  return lines.map((line) => line.slice(indent)).join('\n');
}

const unmarked = (text) => text.replace(/[⟦⟧‸]/g, '');
const mapValues = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text, name)]));

/** One text stands for `main.yaml`. */
const asFiles = (files) => mapValues(typeof files === 'string' ? { 'main.yaml': files } : files, dedent);

/**
 * Options: `version` ('1.30'); `partial` (names of files to read as patches); `encoding` (of a byte order mark);
 * `live` (objects of a cluster named "prod") with `knownKinds` and `serverVersion`; `shipped` (to use the definitions
 * that the build has written).
 */
export function createWorkspace(files, options = {}) {
  const workspace = new Workspace({
    rules: options.rules,
    shippedDefinitions: options.shipped && SHIPPED,
    renderers: options.partial && [
      {
        entryNames: [],
        survey: () => ({ builds: [], isPartial: (uri) => options.partial.includes(nameOf(uri)) }),
      },
    ],
    onRuleError(error) {
      throw error;
    },
  });
  workspace.setRoots([ROOT]);
  if (options.version) workspace.view.setEditorSettings(ROOT, { kubernetesVersion: options.version });
  if (options.live) {
    const knownKinds = options.knownKinds ?? [
      'Node',
      'PersistentVolume',
      'PersistentVolumeClaim',
      'StorageClass',
      'Event',
    ];
    workspace.setCluster({ context: 'prod', knownKinds, version: options.serverVersion });
    workspace.applyLive({ changed: options.live.map((object) => watchedForTrimming(object.kind, object)) });
    workspace.applyCounterparts({ changed: options.live });
  }
  for (const [name, text] of Object.entries(asFiles(files))) {
    workspace.view.setDisk(uriOf(name), { text: unmarked(text), encoding: options.encoding });
  }
  workspace.survey();
  return workspace;
}

/** Every finding, as plain data. A fix's `apply()` gives all the files after it, and `safe` is the proof's word. */
export function findingsOf(workspace) {
  const texts = Object.fromEntries([...workspace.files].map(([uri, file]) => [nameOf(uri), file.text]));
  const trials = new Trials(workspace, { mayRender: false });
  const fixesOf = (uri, finding) =>
    inOrder(finding.fixes).flatMap((fix) => {
      expect(
        finding.fixes.filter(({ id }) => id === fix.id),
        `fixes with the id ${fix.id}`,
      ).toHaveLength(1);
      const planned = trials.editsOf(uri, finding, fix);
      if (!planned) return [];
      const editsIn = (name) => planned.filter((edit) => edit.uri === uriOf(name));
      const safe = fix.safe && trials.attemptInFile(uri, finding, fix, planned)?.safe === true;
      return { title: fix.title, safe, apply: () => mapValues(texts, (text, name) => applyEdits(text, editsIn(name))) };
    });
  const all = [...workspace.files.keys()].sort().flatMap((uri) =>
    workspace.findings(uri).map((finding) => {
      const { rule, severity, message, tags, start, end, related } = finding;
      return {
        file: nameOf(uri),
        rule: rule.id,
        severity,
        message,
        tags,
        start,
        end,
        line: workspace.files.get(uri).lines.position(start).line + 1,
        text: texts[nameOf(uri)].slice(start, end),
        related: related.map((other) => ({
          file: nameOf(other.uri),
          text: texts[nameOf(other.uri)].slice(other.start, other.end),
          message: other.message,
        })),
        fixes: fixesOf(uri, finding),
      };
    }),
  );
  trials.draft.dispose();
  return all;
}

export const analyse = (files, options) => findingsOf(createWorkspace(files, options));

export const fixEverything = (files, name = 'main.yaml', options = {}) =>
  fixPlainFile(new Trials(createWorkspace(files, options), { mayRender: false }), uriOf(name)).text;

function withMarks(text, findings) {
  const ranges = new Map(findings.map(({ start, end }) => [`${start} ${end}`, { start, end }]));
  const marks = [...ranges.values()].flatMap(({ start, end }) => [
    { start, end: start, text: '⟦' },
    { start: end, end, text: '⟧' },
  ]);
  return applyEdits(text, marks);
}

/** Each fix clears its finding, and leaves the files readable. */
function expectFixesToFix(all, findings, options) {
  const count = (among, like) =>
    among.filter(({ rule, message }) => rule === like.rule && (!like.message || message === like.message)).length;
  for (const finding of findings.slice(0, 10)) {
    for (const { title, apply } of finding.fixes) {
      const after = analyse(apply(), options);
      expect(count(after, finding), title).toBeLessThan(count(all, finding));
      expect(count(after, { rule: 'manifest/syntax' }), title).toBeLessThanOrEqual(
        count(all, { rule: 'manifest/syntax' }),
      );
    }
  }
}

/** CRLF, a byte order mark and non-Latin text change neither the findings nor what their fixes write. */
function expectSameAsSavedOnWindows(files, findings, options) {
  if (Object.entries(files).some(([name, text]) => !name.endsWith('.yaml') || /\r|^\{/.test(text))) return;
  const header = '\uFEFF# 配置 🚢\r\n';
  const onWindows = (text) => header + unmarked(text).replaceAll('\n', '\r\n');
  const gist = (among, convert) =>
    among
      .slice(0, 10)
      .map(({ rule, text, fixes }) => [rule, text, fixes.map(({ apply }) => mapValues(apply(), convert))]);
  expect(gist(analyse(mapValues(files, onWindows), options), String)).toEqual(gist(findings, onWindows));
}

export function testRule(id) {
  const family = id.slice(0, id.indexOf('/') + 1);
  const own = (findings) => findings.filter(({ rule }) => rule === id);

  /** The rule underlines exactly the marked ranges, and the rest of its family is quiet, but for `options.also`. */
  function check(files, options = {}) {
    const all = analyse(files, { rules: RULES_HELD_TO_NEEDS, ...options });
    const found = own(all);
    const expected = asFiles(files);
    const actual = mapValues(expected, (text, name) =>
      withMarks(
        unmarked(text),
        found.filter(({ file }) => file === name),
      ),
    );
    expect(actual).toEqual(expected);
    const others = all.filter(({ rule }) => rule.startsWith(family) && rule !== id && !options.also?.includes(rule));
    expect(others.map(({ rule, message }) => `${rule}: ${message}`)).toEqual([]);
    expectFixesToFix(all, found, options);
    expectSameAsSavedOnWindows(expected, all, options);
    return found;
  }

  /** The first fix whose title matches gives `after` (only the files that change), with fewer of this rule's findings. */
  function fix(files, title, after, options = {}) {
    const before = own(analyse(files, options));
    const offered = before.flatMap(({ fixes }) => fixes);
    const chosen = offered.find((fix) =>
      typeof title === 'string' ? fix.title.includes(title) : title.test(fix.title),
    );
    expect(chosen, `a fix "${title}" among: ${offered.map((fix) => fix.title).join('; ')}`).toBeDefined();
    const result = chosen.apply();
    const [onlyName] = Object.keys(asFiles(files));
    expect(result).toEqual({
      ...mapValues(asFiles(files), unmarked),
      ...asFiles(typeof after === 'string' ? { [onlyName]: after } : after),
    });
    if (!options.findingStays) expect(own(analyse(result, options)).length).toBeLessThan(before.length);
    return chosen;
  }

  return { check, fix };
}

export function atCursor(files, options) {
  const [name, text] = Object.entries(asFiles(files)).find(([, text]) => text.includes('‸'));
  return [createWorkspace(files, options), uriOf(name), text.indexOf('‸')];
}

/** The hover at the cursor, as Markdown. */
export const hover = (files, options) => toMarkdown(hoverAt(...atCursor(files, options)));

/** The completions at the cursor, each with the file's text after accepting it. */
export function complete(files, options) {
  const [workspace, uri, offset] = atCursor(files, options);
  return completionsAt(workspace, uri, offset).map((completion) => ({
    ...completion,
    result: applyEdits(workspace.files.get(uri).text, [
      { ...completion.span, text: completion.text },
      ...(completion.alsoEdits ?? []),
    ]),
  }));
}
