// A rule that calls anything safe, to show what the proof does without a rule's help.
import { defineRule } from '../../server/src/model/rule';
import { analyse } from './fixture';

/** It reports each object for which it is given fixes, each a list of edits. */
export const hastyRule = (fixesFor, spot = {}) =>
  defineRule({
    id: 'test/hasty',
    severity: 'error',
    kinds: '*',
    reads: 'object',
    checksPartial: true,
    check(object) {
      const fixes = fixesFor(object).map((edits, index) => ({ id: `fix:${index}`, title: 'Fix', safe: true, edits }));
      return fixes.length > 0 ? [{ ...spot, code: 'wrong', args: {}, message: 'Wrong.', fixes }] : [];
    },
  });

/** What becomes of a fix to the innermost object of a text. The first edit tells which key is underlined. */
export function offered(text, ...edits) {
  const isInnermost = ({ host, piece }) => piece.text === text && (host || !text.includes('KubeProxyConfiguration'));
  const rule = hastyRule((object) => (isInnermost(object) ? [edits] : []), { path: edits[0].path, key: true });
  const [fix] = analyse(text, { rules: [rule] })[0].fixes;
  return fix && { title: fix.title, safe: fix.safe, text: fix.apply()['main.yaml'] };
}
