import type { Application } from '../../kubernetes/disruption/drain';
import { ADVICE } from '../../kubernetes/disruption/drain-advice';
import type { DrainOrder } from '../../kubernetes/disruption/drain-order';
import type { DrainResult } from '../../kubernetes/disruption/pod-drain';
import type { DrainCell, DrainPage } from '../../protocol';
import { counted, listed } from '../../model/wording';
import type { DrainReport } from './drain';

interface Row {
  cells: DrainCell[];
  why: string[];
  advice: string[];
}

const AVAILABILITY: Record<Application['availability'], DrainCell> = {
  down: { text: 'Goes down', tone: 'bad' },
  unknown: { text: 'Unknown', tone: 'unknown' },
  up: { text: 'Stays up' },
  idle: { text: 'No outage' },
};

const DRAIN: Record<DrainResult, DrainCell> = {
  blocked: { text: 'Blocked', tone: 'bad' },
  flag: { text: 'Needs a flag', tone: 'warning' },
  unknown: { text: 'Unknown', tone: 'unknown' },
  'in-turns': { text: 'In turns', tone: 'warning' },
  evicted: { text: 'Evicted' },
  left: { text: 'Left running' },
};

const isUnknown = ({ availability, drain }: Application): boolean => availability === 'unknown' || drain === 'unknown';
const mayBlock = ({ drain, advice }: Application): boolean => drain === 'unknown' && advice.includes('free-budget');
const hasTrouble = ({ advice }: Application): boolean => advice.length > 0;

/** The worst comes first. Each application has one row, and each piece of advice is given once. */
export function describeDrain(report: DrainReport): DrainPage {
  const { nodes, applications, unknown, order } = report;
  const [subject, goes] = nodes.length > 1 ? ['the nodes', 'go'] : ['the node', 'goes'];
  const columns = ['Application', 'Ready here', `If ${subject} ${goes}`, 'Drain', 'Moves to'];
  const numbers = new Map<string, number>();

  function section(heading: string, columns: string[], rows: Row[]): DrainPage['sections'] {
    if (rows.length === 0) return [];
    const advice = [...new Set(rows.flatMap((row) => row.advice))]
      .filter((text) => !numbers.has(text))
      .map((text, index) => ({ number: numbers.size + index + 1, text }));
    for (const { number, text } of advice) numbers.set(text, number);
    const numbered = rows.map((row) => ({
      ...row,
      advice: row.advice.map((text) => numbers.get(text)!).sort((a, b) => a - b),
    }));
    return [{ table: { heading, columns, rows: numbered }, advice }];
  }

  const group = (heading: string, members: Application[]): DrainPage['sections'] =>
    section(`${heading} (${members.length})`, columns, members.map(applicationRow));
  const others = applications.filter((application) => !hasTrouble(application));
  return {
    title: `What happens if ${listed(nodes)} ${goes}?`,
    headline: headline(report),
    unknown,
    order: order && describeOrder(order),
    sections: [
      ...group('Needs attention', applications.filter(hasTrouble)),
      ...group('Not known', others.filter(isUnknown)),
      ...group(
        'No trouble',
        others.filter((application) => !isUnknown(application)),
      ),
      ...section(`Keeps an autoscaler from removing ${subject}`, ['Autoscaler', 'Held by'], autoscalerRows(report)),
    ],
  };
}

function describeOrder({ nodes, reasons }: DrainOrder): DrainPage['order'] {
  if (!nodes) return { heading: 'No order keeps every service up', steps: [], notes: reasons };
  const method = 'Cordon all of them first. Then drain one at a time, and wait for the replacements to be ready.';
  return { heading: 'This order keeps every service up', steps: nodes, notes: [method, ...reasons] };
}

function destination({ stranded, untold, likelyNodes, pods }: Application): DrainCell {
  if (stranded > 0)
    return {
      text: 'Nowhere',
      tone: 'bad',
      detail: stranded < pods.length ? `${stranded} of ${pods.length}` : undefined,
    };
  return untold > 0 ? { text: 'Unknown', tone: 'unknown' } : { text: listed(likelyNodes, 2) || '–' };
}

function headline({ applications, pods, unknown, nodes }: DrainReport): DrainCell {
  const count = (test: (application: Application) => boolean): number => applications.filter(test).length;
  const draining = (result: DrainResult) => (one: Application) => one.drain === result;
  const tallies = [
    { test: (one: Application) => one.availability === 'down', one: 'goes down', many: 'go down', tone: 'bad' },
    { test: (one: Application) => one.stranded > 0, one: 'has nowhere to go', many: 'have nowhere to go', tone: 'bad' },
    { test: draining('blocked'), one: 'blocks the drain', many: 'block the drain', tone: 'bad' },
    { test: draining('flag'), one: 'needs a flag', many: 'need a flag', tone: 'warning' },
    { test: draining('in-turns'), one: 'leaves in turns', many: 'leave in turns', tone: 'warning' },
    { test: mayBlock, one: 'may block the drain', many: 'may block the drain', tone: 'warning' },
    {
      test: (one: Application) => isUnknown(one) && !hasTrouble(one),
      one: 'is not known',
      many: 'are not known',
      tone: 'unknown',
    },
  ] as const;
  const found = tallies.map((tally) => ({ ...tally, count: count(tally.test) })).filter((tally) => tally.count > 0);
  const hasDaemons = applications.some(({ kind, drain }) => kind === 'DaemonSet' && drain === 'left');
  const size = `${counted(applications.length, 'application')} with ${counted(pods.length, 'pod')} on ${nodes.length > 1 ? `these ${nodes.length} nodes, as if all went at once` : 'this node'}.`;
  const overlaps = count((one) => tallies.filter(({ test }) => test(one)).length > 1);
  const detail = [
    size,
    overlaps > 0 && `${overlaps} of them ${overlaps === 1 ? 'has' : 'have'} more than one of these problems.`,
    applications.some(({ untold }) => untold > 0) && 'Whether every pod fits elsewhere is not known.',
    hasDaemons && 'Drain needs --ignore-daemonsets.',
  ]
    .filter(Boolean)
    .join(' ');
  if (found[0]) {
    const phrases = found.map(
      ({ count, one, many }, index) =>
        `${index === 0 ? counted(count, 'application') : count} ${count === 1 ? one : many}`,
    );
    return { text: `${listed(phrases, tallies.length)}.`, detail, tone: found[0].tone };
  }
  return unknown.length > 0
    ? { text: 'Not everything could be read.', detail, tone: 'unknown' }
    : { text: 'Nothing goes down, and nothing blocks the drain.', detail, tone: 'good' };
}

function applicationRow(application: Application): Row {
  const { kind, namespace, name, services, readyHere, readyElsewhere } = application;
  const named = services.join() === name ? `${kind} and Service` : `${kind}, Service ${listed(services)}`;
  return {
    cells: [
      { text: `${namespace}/${name}`, detail: services.length > 0 ? named : kind },
      { text: `${readyHere} of ${readyHere + readyElsewhere}` },
      AVAILABILITY[application.availability],
      mayBlock(application) ? { text: 'May block', tone: 'warning' } : DRAIN[application.drain],
      destination(application),
    ],
    why: application.facts,
    advice: application.advice.map((id) => ADVICE[id]),
  };
}

/** One row for each obstacle, naming the applications that have it. */
function autoscalerRows({ scaleDown, applications }: DrainReport): Row[] {
  const owners = new Map<string, string>(
    applications.flatMap(({ namespace, name, pods }) =>
      pods.map((pod) => [`${namespace}/${pod}`, `${namespace}/${name}`] as const),
    ),
  );
  const distinct = new Map(scaleDown.map((block) => [`${block.autoscaler} ${block.id}`, block]));
  return [...distinct.values()].map(({ autoscaler, id, obstacle, cure }) => {
    const holders = scaleDown
      .filter((block) => block.autoscaler === autoscaler && block.id === id)
      .map(({ subject }) => owners.get(subject) ?? subject);
    const names = [...new Set(holders)];
    return { cells: [{ text: autoscaler }, { text: names.join(', ') }], why: [obstacle], advice: [cure] };
  });
}
