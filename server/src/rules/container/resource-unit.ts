import { at, select, type Path, type Selected } from '../../data';
import { POD_KINDS, podSpecPath } from '../../kubernetes/kinds';
import { sizeOf } from '../../kubernetes/quantity';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Fix, type Report } from '../../model/rule';
import { set } from '../../syntax/edit';
import { containersOf } from '../../predictions/pods';
import { inCores, measureOf, TOO_FEW_BYTES } from '../units';

/** A smaller bare number is more likely Gi than Mi. */
const FEWEST_MEBIBYTES = 20;
const FEWEST_ODD_GIBIBYTES = 128;
const CPU_IN_BYTES = /^([\d.]+)(Ki|[MGT]i?)$/;
const BYTES_WITHOUT_UNIT = /^([\d.]+)(m?)$/;

const say = defineMessages({
  memoryUnit: '{amount} is {cores} cores, because {unit} is a unit for memory. Did you mean {meant}?',
  thousandths: '{amount} is {size}, because a small m means thousandths. Did you mean {meant}?',
  outOfScale: 'This limit is {amount}, and the request is only {request}. Did you mean {meant}?',
  noUnit: '{amount} is {size}, because it has no unit. Did you mean {meant}?',
});

export default defineRule({
  id: 'container/resource-unit',
  severity: 'warning',
  summary: 'An amount of memory or CPU has the wrong unit, or none.',
  explanation: `
The API server accepts any unit for any resource. \`memory: 128m\` is 0.128 bytes and \`memory: 128\` is 128 bytes: with such a
limit the container cannot start, and such a request reserves nothing. \`cpu: 500Mi\` is 524 million cores, which no node has.
Memory is written as \`128Mi\` or \`1Gi\`, and CPU as \`500m\` or \`2\`.

A memory limit such as \`768Gi\` beside a request in \`Mi\` is reported too, because it limits nothing.

The rule also reads ephemeral storage, an \`emptyDir\`'s \`sizeLimit\`, LimitRanges and ResourceQuotas.`,
  kinds: [...POD_KINDS, 'LimitRange', 'ResourceQuota'],
  reads: 'object',
  checksPartial: true,
  *check(object) {
    for (const { path, value } of amountsIn(object)) {
      const measure = measureOf(path);
      const judge = measure === 'cores' ? judgeCores : measure && judgeBytes;
      const report = judge?.(path, String(value)) ?? judgeScale(object, path, String(value));
      if (report) yield { ...report, fixes: [...swap(object, path), ...report.fixes!] };
    }
  },
});

function amountsIn(object: KubeObject): Selected[] {
  const { kind, data } = object;
  if (kind === 'ResourceQuota') return select(data, 'spec.hard.*');
  // A least amount may be as small as it likes, and a ratio has no unit.
  if (kind === 'LimitRange')
    return ['max', 'default', 'defaultRequest'].flatMap((field) => select(data, `spec.limits.*.${field}.*`));
  const spec = podSpecPath(kind);
  return [
    ...[spec, ...containersOf(object).map(({ path }) => path)].flatMap((base) => select(data, 'resources.*.*', base)),
    ...select(data, 'volumes.*.emptyDir.sizeLimit', spec),
  ];
}

const change = (path: Path, amount: string | number): Fix => ({
  id: `use:${amount}`,
  title: `Change to ${amount}`,
  edits: [set(path, amount)],
});

function judgeCores(path: Path, text: string): Report | undefined {
  const [, number, unit] = CPU_IN_BYTES.exec(text) ?? [];
  const milli = number && sizeOf(text);
  if (!milli) return undefined;
  const meant = inCores(number, unit!);
  return {
    path,
    ...say.memoryUnit({ amount: text, cores: (milli / 1000n).toLocaleString('en'), unit: unit!, meant }),
    fixes: [change(path, meant === number ? Number(number) : meant)],
  };
}

function judgeBytes(path: Path, text: string): Report | undefined {
  const [, number, suffix] = BYTES_WITHOUT_UNIT.exec(text) ?? [];
  const milli = number && sizeOf(text);
  if (!milli || milli >= TOO_FEW_BYTES * 1000n) return undefined;
  const units = suffix ? ['Mi', 'M'] : Number(number) < FEWEST_MEBIBYTES ? ['Gi', 'Mi'] : ['Mi', 'Gi'];
  const size = milli === 1000n ? '1 byte' : `${Number(milli) / 1000} bytes`;
  return {
    path,
    ...(suffix ? say.thousandths : say.noUnit)({ amount: text, size, meant: `${number}${units[0]}` }),
    fixes: units.map((unit) => change(path, number + unit)),
  };
}

/** A limit of hundreds of Gi, whose number would suit the request in Mi. */
function judgeScale({ data }: KubeObject, path: Path, text: string): Report | undefined {
  if (path.at(-1) !== 'memory' || path.at(-2) !== 'limits') return undefined;
  const request = String(at(data, ...path.with(-2, 'requests')));
  const [limit, least] = [Number(/^(\d+)Gi$/.exec(text)?.[1]), Number(/^(\d+)Mi$/.exec(request)?.[1])];
  if (!(limit >= FEWEST_ODD_GIBIBYTES && limit >= least)) return undefined;
  const meant = `${limit}Mi`;
  return { path, ...say.outOfScale({ amount: text, request, meant }), fixes: [change(path, meant)] };
}

/** Where each of the two has the other's unit. */
function swap({ data }: KubeObject, path: Path): Fix[] {
  const [cpuPath, memoryPath] = [path.with(-1, 'cpu'), path.with(-1, 'memory')];
  const [cpu, memory] = [at(data, ...cpuPath), at(data, ...memoryPath)];
  const isSwapped = judgeCores(cpuPath, String(cpu)) && judgeBytes(memoryPath, String(memory));
  if (!isSwapped || !/^(cpu|memory)$/.test(String(path.at(-1)))) return [];
  return [
    { id: 'swap', title: 'Swap the amounts of cpu and memory', edits: [set(cpuPath, memory!), set(memoryPath, cpu!)] },
  ];
}
