import { defineProduct } from '../product';

export default defineProduct({
  name: 'MicroK8s',
  kubectlCommands: ['microk8s kubectl', 'microk8s.kubectl'],
});
