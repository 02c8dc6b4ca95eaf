import { stringAt } from '../../data';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'trust-manager',
  spreaders: [
    {
      kind: 'Bundle.trust.cert-manager.io',
      makes: (data) => ['ConfigMap', 'Secret'].map((kind) => `${kind} ${stringAt(data, 'metadata', 'name')}`),
    },
  ],
});
