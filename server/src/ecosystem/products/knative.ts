import { defineProduct } from '../product';

export default defineProduct({
  name: 'Knative',
  // Its Service has the fields of its Configuration, or of its Route.
  builtInNameDomains: ['knative.dev'],
});
