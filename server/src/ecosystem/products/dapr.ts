import { defineProduct } from '../product';

export default defineProduct({
  name: 'Dapr',
  injects: { containers: ['daprd'], ports: ['dapr-http', 'dapr-grpc', 'dapr-internal', 'dapr-metrics'] },
});
