// The one door to the rules.
import type { Rule } from '../model/rule';
import { RULES } from '../rules/all';

export { RULES };

export function ruleWithId(id: string): Rule {
  const rule = RULES.find((each) => each.id === id);
  if (!rule) throw new Error(`There is no rule ${id}.`);
  return rule;
}

// Other layers report under these ids, or must tell their findings from the rest.
export const buildRule = ruleWithId('manifest/build');
export const configurationRule = ruleWithId('manifest/configuration');
export const embeddedSyntaxRule = ruleWithId('manifest/embedded-syntax');
export const notDeployedRule = ruleWithId('reference/not-deployed');
export const limitRule = ruleWithId('manifest/limit');
export const notUnderstoodRule = ruleWithId('manifest/not-understood');
export const renderRule = ruleWithId('manifest/render');
export const syntaxRule = ruleWithId('manifest/syntax');
export const unreadValueRule = ruleWithId('helm/unread-value');
export const valuesSchemaRule = ruleWithId('helm/values-schema');
