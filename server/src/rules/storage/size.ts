import { at, isUnknown, type Path, type Value } from '../../data';
import { parseQuantity, sizeOf } from '../../kubernetes/quantity';
import { CAPACITY, REQUEST } from '../../kubernetes/storage/volumes';
import { set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Fix, type Report } from '../../model/rule';
import { TOO_FEW_BYTES } from '../units';
import { quote } from '../../model/wording';
import { writtenAt } from '../../model/as-typed';
import { CLAIM_SPEC_KINDS, claimSpecsIn, VOLUME } from '../../predictions/storage/claims';

const say = defineMessages({
  notQuantity: '{value} is not a size. The API server refuses it: "{refusal}".',
  notPositive: 'The API server refuses the size {value}: "must be greater than zero".',
  lowerCaseSuffix: '{text} is {bytes} bytes: a lower-case suffix means a fraction of a byte. Megabytes are Mi or M.',
  noUnit: 'With no unit, this is {text} bytes.',
});

export default defineRule({
  id: 'storage/size',
  severity: 'error',
  summary: 'A storage size is refused, or means far less than it seems to.',
  explanation: `
A size is a number with one suffix: \`Ki Mi Gi Ti Pi Ei\` count in 1024s and \`k M G T P E\` in thousands. \`10GB\`,
\`10gi\` and \`10 Gi\` are refused. \`100m\` is accepted and means a tenth of a byte, and a bare \`10\` means ten bytes.`,
  kinds: [VOLUME, ...CLAIM_SPEC_KINDS],
  reads: 'object',
  checksPartial: true,
  *check(object) {
    const paths =
      object.kind === VOLUME
        ? [CAPACITY]
        : claimSpecsIn(object).flatMap((base) => [
            [...base, ...REQUEST],
            [...base, 'spec', 'resources', 'limits', 'storage'],
          ]);
    for (const path of paths) {
      const value = at(object.data, ...path);
      if (object.printed && sizeOf(value) === undefined) continue;
      if (value != null && !isUnknown(value)) yield* checkSize(object, value, path);
    }
  },
});

function* checkSize(object: KubeObject, value: Value, path: Path): Generator<Report> {
  const quantity = parseQuantity(value);
  const text = String(value).trim();
  const change = (size: string, safe = false): Fix => ({
    id: `use:${size}`,
    title: `Change to ${size}`,
    safe,
    edits: [set(path, size)],
  });
  if ('refusal' in quantity) {
    const [, number, letter, binary] = /^(\d+(?:\.\d+)?) *([kmgtp])(i)?b?$/i.exec(text) ?? [];
    const unit = letter?.toUpperCase();
    const spellings = unit ? [`${number}${unit}i`, ...(binary ? [] : [number + unit.replace('K', 'k')])] : [];
    const fixes = spellings.filter(sizeOf).map((size) => change(size, spellings.length === 1));
    yield { path, ...say.notQuantity({ value: quote(value), refusal: quantity.refusal }), tags: ['refused'], fixes };
  } else if (quantity.milli <= 0n) {
    if (!path.includes('limits')) yield { path, ...say.notPositive({ value: quote(value) }), tags: ['refused'] };
  } else if (/\d[mun]$/.test(text) && quantity.milli < TOO_FEW_BYTES * 1000n) {
    const fixes = text.endsWith('m') ? [change(`${text.slice(0, -1)}Mi`), change(`${text.slice(0, -1)}M`)] : [];
    yield {
      path,
      severity: 'warning',
      ...say.lowerCaseSuffix({ text, bytes: Number(quantity.milli) / 1000 }),
      fixes,
    };
  } else if (/^[\d.]+$/.test(text) && quantity.milli < TOO_FEW_BYTES * 1000n) {
    const written = writtenAt(object, path)!.trim();
    // Some drivers ignore the size, and their manuals ask for 1.
    yield {
      path,
      severity: 'info',
      ...say.noUnit({ text }),
      fixes: [`${written}Gi`, `${written}Mi`].filter(sizeOf).map((size) => change(size)),
    };
  }
}
