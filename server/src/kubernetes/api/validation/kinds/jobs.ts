// Follows pkg/apis/batch/validation/validation.go: ValidateJob, validateGeneratedSelector, ValidateCronJobCreate.
// Follows pkg/registry/batch/job/strategy.go: generateSelector.
import { checkLabelSelector } from '../common';
import { checkCounts, passes, SELECTOR_MISMATCH, selects, stringMap } from '../controllers';
import type { Field } from '../field';
import { dnsLabel } from '../formats';
import { cronSchedule, timeZone } from '../job/schedule';
import { checkJobSpec, completionsOf } from '../job/spec';
import { defineKinds } from '../kind-checks';
import { finalName } from '../metadata';

const NAME_LABELS = ['job-name', 'batch.kubernetes.io/job-name'];
const UID_LABELS = ['controller-uid', 'batch.kubernetes.io/controller-uid'];
const GENERATED = { advice: 'The server generates it: remove it, or set `manualSelector: true`.' };

function checkManualSelector(spec: Field): void {
  const [selector, labels] = [spec.get('selector'), spec.get('template', 'metadata', 'labels')];
  if (!selector.isSet) selector.required();
  else if (!selects(selector, stringMap(labels))) labels.invalid(SELECTOR_MISMATCH);
}

/** The server labels the pods with the Job's name and its new uid, and selects them by those. */
function checkGeneratedSelector(job: Field): void {
  const [selector, labels] = [job.get('spec', 'selector'), job.get('spec', 'template', 'metadata', 'labels')];
  const name = finalName(job.get('metadata'));
  if (name.text.length > 63) {
    name.field.invalid('must be no more than 63 characters', {
      longest: 63,
      advice: "A Job's name becomes a label of its pods.",
    });
  }
  const generated = Object.fromEntries([
    ...NAME_LABELS.map((key) => [key, name.text] as const),
    ...UID_LABELS.map((key) => [key, '<uid>'] as const),
  ]);
  for (const label of labels.entries) {
    if (!Object.hasOwn(generated, label.name) || label.text === generated[label.name]) continue;
    label.invalid(`must be '${generated[label.name]}'`, GENERATED);
  }
  if (!selects(selector, generated)) selector.invalid('`selector` not auto-generated', GENERATED);
  else if (!selects(selector, { ...stringMap(labels), ...generated })) labels.invalid(SELECTOR_MISMATCH);
}

function checkLastHostname(job: Field): void {
  if (job.get('spec', 'completionMode').text !== 'Indexed') return;
  const [name, completions] = [finalName(job.get('metadata')), completionsOf(job.get('spec'), true).number];
  const hostname = `${name.text}-${completions - 1}`;
  if (completions > 0 && name.text !== '' && dnsLabel(hostname)) {
    name.field.invalid(`will not able to create pod with invalid DNS label: ${hostname}`);
  }
}

function checkJob(job: Field): void {
  const spec = job.get('spec');
  checkJobSpec(spec, true);
  if (!passes(spec.get('selector'), checkLabelSelector)) return;
  if (spec.get('manualSelector').isTrue) checkManualSelector(spec);
  else if (!passes(job, checkGeneratedSelector)) return;
  checkLastHostname(job);
}

function checkCronJob(cronJob: Field): void {
  const [spec, job] = [cronJob.get('spec'), cronJob.get('spec', 'jobTemplate', 'spec')];
  if (spec.get('schedule').require()) spec.get('schedule').must(cronSchedule);
  if (spec.get('timeZone').isSet) spec.get('timeZone').must(timeZone);
  spec.get('concurrencyPolicy').orEmpty('Allow').oneOf(['Allow', 'Forbid', 'Replace']);
  checkCounts(spec, ['startingDeadlineSeconds', 'successfulJobsHistoryLimit', 'failedJobsHistoryLimit']);
  if (job.get('selector').isSet) job.get('selector').invalid('`selector` will be auto-generated');
  if (job.get('manualSelector').isTrue)
    job.get('manualSelector').refuse('Unsupported value: true: supported values: "nil", "false"');
  checkJobSpec(job, false);
  const name = finalName(cronJob.get('metadata'));
  if (name.text.length > 52) {
    name.field.invalid('must be no more than 52 characters', {
      longest: 52,
      advice: 'The names of its Jobs are 11 characters longer.',
    });
  }
}

export default defineKinds({ 'Job.batch': { check: checkJob }, 'CronJob.batch': { check: checkCronJob } });
