import { defineProduct } from '../product';

export default defineProduct({
  name: 'Gateway API',
  source: 'https://gateway-api.sigs.k8s.io/reference/spec/',
  nameFields: [
    { at: ['parentRefs'], names: 'Gateway' },
    { at: ['backendRefs'], names: 'Service' },
    { at: ['backendRef'], names: 'Service' },
    { at: ['extensionRef'] },
    { at: ['parametersRef'] },
    { at: ['spec', 'targetRef'] },
    { at: ['spec', 'targetRefs'] },
    { at: ['certificateRefs'], names: 'Secret', mayMake: true },
    { at: ['caCertificateRefs'] },
  ],
  writtenKinds: ['Gateway'],
});
