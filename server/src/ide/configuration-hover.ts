import { CONFIGURATION_KEYS, HELM_KEYS, RULE_LEVELS } from '../config/configuration-file';
import type { Block } from '../markup';
import { RULES } from '../engine/rules';
import { documentAround, readOutline } from '../syntax/caret/read';
import { ruleKeys } from '../config/rule-levels';

function meaning(meanings: Record<string, string>, word: unknown): Block[] {
  const found = Object.entries(meanings).find(([key]) => key === word);
  return found ? [{ paragraph: `${found[1]}.` }] : [];
}

export function configurationHover(text: string, offset: number): Block[] {
  const { caret } = readOutline(text, documentAround(text, offset), offset);
  if (!caret || caret.word === '') return [];
  const [section, entry, key] = caret.role === 'key' ? [...caret.path, caret.word] : caret.path;
  if (section === 'helm' && key !== undefined) return meaning(HELM_KEYS, key);
  if (section !== 'rules' || entry === undefined) return meaning(CONFIGURATION_KEYS, section);
  const rule = RULES.find(({ id }) => id === entry);
  const level = caret.role === 'value' ? meaning(RULE_LEVELS, caret.word) : [];
  if (!rule) {
    const family = ruleKeys(RULES)[entry];
    return typeof family === 'string' ? [...level, { paragraph: family }] : [];
  }
  return [...level, { paragraph: rule.summary }, { paragraph: `Default level: ${rule.severity}` }];
}
