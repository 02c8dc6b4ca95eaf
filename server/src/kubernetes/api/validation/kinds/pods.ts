// Follows pkg/apis/core/validation/validation.go: ValidatePodCreate, ValidatePodTemplate.
import { defineKinds } from '../kind-checks';
import { checkPod, checkPodTemplate } from '../pod/pod';

export default defineKinds({
  Pod: { check: checkPod },
  PodTemplate: { check: (object) => checkPodTemplate(object.get('template')) },
});
