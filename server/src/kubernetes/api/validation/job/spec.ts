// The spec of a Job, by itself or in a CronJob.
// Follows pkg/apis/batch/validation/validation.go: validateJobSpec, validatePodReplacementPolicy.
// Follows pkg/apis/batch/v1/defaults.go: SetDefaults_Job.
import { checkCounts } from '../controllers';
import { excuse, type Field } from '../field';
import { dnsSubdomain, type Format } from '../formats';
import { checkPodTemplate } from '../pod/pod';
import { checkFailurePolicy, checkSuccessPolicy } from './policies';

const MOST_INDEXES = 100_000;
const MOST_OF_MANY = 10_000;
const NEEDS_INDEXES = 'requires indexed completion mode';

const controllerName: Format = (text) => {
  const [, domain, path] = /^([^/]+)\/(.+)$/s.exec(text) ?? [];
  if (!domain || !path) return 'must be a domain-prefixed path (such as "acme.io/foo")';
  return dnsSubdomain(domain) ?? (/^[\w/\-.~%!$&'()*+,;=:]+$/.test(path) ? undefined : 'Invalid path');
};

/** Only a Job gets this default: the spec in a CronJob is checked as it is written. */
export function completionsOf(spec: Field, isJob: boolean): Field {
  const completions = spec.get('completions');
  return isJob && !spec.get('parallelism').isSet ? completions.or(1) : completions;
}

function checkIndexed(spec: Field, completions: Field): void {
  const [parallelism, failures] = [spec.get('parallelism'), spec.get('maxFailedIndexes')];
  if (!completions.isSet) completions.required('when completion mode is Indexed');
  const hasMany = spec.get('backoffLimitPerIndex').isSet && completions.number > MOST_INDEXES;
  const [most, when] = hasMany
    ? [MOST_OF_MANY, `completions are above ${MOST_INDEXES} and used with backoff limit per index`]
    : [MOST_INDEXES, 'completion mode is Indexed'];
  if (hasMany && !failures.isSet) failures.required(`must be specified when completions is above ${MOST_INDEXES}`);
  if (parallelism.number > most) parallelism.invalid(`must be less than or equal to ${most} when ${when}`);
  if (!failures.isSet) return;
  if (completions.isSet && failures.number > completions.number)
    failures.invalid('must be less than or equal to completions', { against: [completions] });
  else if (failures.number > most) failures.invalid(`must be less than or equal to ${most} when ${when}`);
}

function checkCompletion(spec: Field, isJob: boolean): void {
  const [mode, perIndex] = [spec.get('completionMode').or('NonIndexed'), spec.get('backoffLimitPerIndex')];
  const [failures, success] = [spec.get('maxFailedIndexes'), spec.get('successPolicy')];
  const hasSuccess = success.isSet && (!isJob || spec.version >= 31);
  if (!mode.oneOf(['NonIndexed', 'Indexed'])) return;
  if (failures.isSet && !perIndex.isSet) perIndex.required('when maxFailedIndexes is specified');
  if (mode.text === 'Indexed') {
    checkIndexed(spec, completionsOf(spec, isJob));
    if (hasSuccess) checkSuccessPolicy(success, completionsOf(spec, isJob));
    return;
  }
  if (perIndex.isSet) perIndex.invalid(NEEDS_INDEXES, { against: [mode] });
  if (hasSuccess) success.invalid(NEEDS_INDEXES, { against: [mode] });
}

function checkRestartPolicy(spec: Field): void {
  const policy = spec.get('template', 'spec', 'restartPolicy');
  const supported = ['OnFailure', 'Never'];
  excuse(policy);
  if (policy.isEmpty || policy.text === 'Always') policy.required('valid values: "OnFailure", "Never"', { supported });
  else policy.oneOf(supported);
  if (spec.get('podFailurePolicy').isSet && policy.text === 'OnFailure') {
    policy.invalid('only "Never" is supported when podFailurePolicy is specified', {
      supported: ['Never'],
      against: [spec.get('podFailurePolicy')],
    });
  }
}

export function checkJobSpec(spec: Field, isJob: boolean): void {
  checkCounts(spec, ['parallelism', 'completions', 'activeDeadlineSeconds', 'ttlSecondsAfterFinished']);
  checkCounts(spec, ['backoffLimit', 'backoffLimitPerIndex', 'maxFailedIndexes']);
  const manager = spec.get('managedBy');
  if (manager.isSet && (!isJob || spec.version >= 32) && manager.must(controllerName)) manager.atMostBytes(63);
  const replacement = spec.get('podReplacementPolicy');
  if (replacement.isSet)
    replacement.oneOf(spec.get('podFailurePolicy').isSet ? ['Failed'] : ['Failed', 'TerminatingOrFailed']);
  checkPodTemplate(spec.get('template'));
  checkRestartPolicy(spec);
  checkCompletion(spec, isJob);
  checkFailurePolicy(spec, isJob || spec.version >= 32);
}
