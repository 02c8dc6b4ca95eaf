import { DidChangeConfigurationNotification, MessageType, ShowMessageNotification } from 'vscode-languageserver/node';
import { Analysis } from '../analysis/analysis';
import { isMap, type Value } from '../data';
import { ruleKeys } from '../config/rule-levels';
import { quote } from '../model/wording';
import { isRuleLevel, meantRule } from '../config/configuration-file';
import { EVERYWHERE, type EditorSettings } from '../config/settings';
import type { Editor } from './editor';

const SECTION = 'leadline';

type Settings = EditorSettings & { schemaSupport?: unknown; backgroundChecks?: unknown };

/** Takes the editor's settings by asking, or as they are pushed. Returns the function that asks. */
export function followSettings(editor: Editor, republish: () => void, renderAgain: () => void): () => Promise<void> {
  const { connection, analysis, capabilities } = editor;
  const canAsk = capabilities.workspace?.configuration === true;
  let reported: string[] = [];

  /** Each mistake is reported once, for as long as it stays. */
  function take(settings: [root: string, settings: Settings][]): void {
    const { schemaSupport, backgroundChecks } = settings.find(([root]) => root === EVERYWHERE)?.[1] ?? {};
    const [withSchemas, withBackgroundChecks] = [schemaSupport !== false, backgroundChecks !== false];
    if (withBackgroundChecks !== editor.withBackgroundChecks) {
      editor.withBackgroundChecks = withBackgroundChecks;
      renderAgain();
    }
    if (withSchemas !== editor.withSchemas) {
      editor.withSchemas = withSchemas;
      republish();
    }
    for (const [root, ofRoot] of settings) analysis.texts.setSettings(root, ofRoot);
    const mistakes = [...new Set(settings.flatMap(([, ofRoot]) => mistakesIn(ofRoot)))];
    const fresh = mistakes.filter((mistake) => !reported.includes(mistake));
    reported = mistakes;
    if (fresh.length === 0) return;
    const message = `In the setting ${SECTION}.rules: ${fresh.join(' ')}`;
    void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
  }

  async function ask(): Promise<void> {
    if (!canAsk) return;
    const roots = [EVERYWHERE, ...analysis.texts.roots];
    const questions = roots.map((root) => ({ section: SECTION, scopeUri: root || undefined }));
    const answers: (Settings | null)[] | null = await connection.workspace
      .getConfiguration(questions)
      .catch(() => null);
    take(roots.map((root, index) => [root, answers?.[index] ?? {}]));
  }

  connection.onNotification(DidChangeConfigurationNotification.type, ({ settings }) =>
    canAsk ? ask() : take([[EVERYWHERE, settings?.[SECTION] ?? {}]]),
  );
  return ask;
}

function mistakesIn({ rules }: EditorSettings): string[] {
  return Object.entries(isMap(rules) ? rules : {}).flatMap(([id, level]) => {
    if (!Object.hasOwn(ruleKeys(Analysis.rules), id)) {
      const meant = meantRule(id, Analysis.rules);
      return `Unknown rule ${shown(id)}. ${meant ? `Did you mean ${quote(meant)}?` : 'The rule reference lists them.'}`;
    }
    return isRuleLevel(level) ? [] : `${shown(level)} is not a level for ${id}. Use error, warning, info or off.`;
  });
}

/** A workspace can hold any text here, and VS Code makes `[label](target)` in a message a link. */
function shown(value: Value): string {
  return quote(value).replaceAll('](', '] (');
}
