// Reads what helm prints when values do not meet a schema. Older releases of helm 3 have another validator.

export interface SchemaError {
  /** The name or alias of the chart whose schema it is. */
  chart: string;
  /** From the top of that chart's values, with indexes as text. */
  steps: string[];
  said: string;
  /** `extra`: the last step is a key that the schema does not allow. */
  sort: 'missing' | 'extra' | 'wrong';
}

interface Line {
  steps: string[];
  said: string;
  below: Line[];
}

export const SCHEMA_FAILURE = "values don't meet the specifications of the schema";
const WITH_POINTER = /^( *)- at '(.*?)': (.*)$/;
const WITH_DOTS = /^- (.+?): (.*)$/;
/** Each error below such a line is a fault of its own. Those below `anyOf` are alternatives. */
const GROUP = /^(?:validation|'?allOf'?) failed$/;
/** The older validator also lists the errors of the closest alternative. */
const OLD_SUMMARY = /^Must validate /;
const MISSING = /^missing propert|^properties .* required, if| is required$|^Has a dependency on/;
/** A constant, such as a `type`, tells the alternatives apart. */
const OTHER_SORT = /^value must be '/;
const EXTRA = /^additional properties '(.*)' not allowed$|^Additional property (.*) is not allowed$/;

export function schemaErrors(stderr: string): SchemaError[] {
  const start = stderr.indexOf(SCHEMA_FAILURE);
  const charts: { chart: string; lines: Line[] }[] = [];
  for (const text of start < 0 ? [] : stderr.slice(start).split(/\r?\n/).slice(1)) {
    const [pointed, dotted] = [WITH_POINTER.exec(text), WITH_DOTS.exec(text)];
    let lines = charts.at(-1)?.lines;
    if (pointed) {
      for (let depth = 0; depth < pointed[1]!.length; depth += 2) lines = lines?.at(-1)?.below;
      const steps = pointed[2]!.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
      lines?.push({ steps: steps.slice(1), said: pointed[3]!, below: [] });
    } else if (dotted && !OLD_SUMMARY.test(dotted[2]!)) {
      lines?.push({ steps: dotted[1] === '(root)' ? [] : dotted[1]!.split('.'), said: dotted[2]!, below: [] });
    } else if (/^\S+:$/.test(text)) charts.push({ chart: text.slice(0, -1), lines: [] });
  }
  return charts.flatMap(({ chart, lines }) => lines.flatMap((line) => errorsOf(chart, line)));
}

function errorsOf(chart: string, line: Line): SchemaError[] {
  const { steps, said, below } = line;
  if (GROUP.test(said) && below.length > 0) return below.flatMap((inner) => errorsOf(chart, inner));
  const [, keys, key] = EXTRA.exec(said) ?? [];
  if (key !== undefined) return [{ chart, steps: [...steps, key], said, sort: 'extra' }];
  if (keys !== undefined) {
    return keys
      .split("', '")
      .sort()
      .map((key) => ({
        chart,
        steps: [...steps, key],
        said: `additional properties '${key}' not allowed`,
        sort: 'extra',
      }));
  }
  const closest = closestAlternative(chart, line);
  if (closest) return closest;
  const reasons = below.flatMap(leavesOf);
  const details = reasons.map((reason) => {
    const deeper = reason.steps.slice(steps.length).join('.');
    return deeper ? `${deeper}: ${reason.said}` : reason.said;
  });
  const sort = [line, ...reasons].some((one) => MISSING.test(one.said)) ? 'missing' : 'wrong';
  return [{ chart, steps, sort, said: details.length > 0 ? `${said} (${[...new Set(details)].join('; ')})` : said }];
}

/** The errors of the alternative that has fewest, if the value is of that sort and only a key in it is wrong. */
function closestAlternative(chart: string, { steps, below }: Line): SchemaError[] | undefined {
  const [best, next] = below
    .map((alternative) => errorsOf(chart, alternative))
    .filter((errors) => errors.every((error) => error.steps.length > steps.length && !OTHER_SORT.test(error.said)))
    .sort((a, b) => a.length - b.length);
  return best?.length === next?.length ? undefined : best;
}

function leavesOf(line: Line): Line[] {
  return line.below.length > 0 ? line.below.flatMap(leavesOf) : [line];
}
