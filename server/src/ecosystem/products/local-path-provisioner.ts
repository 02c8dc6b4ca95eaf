import { defineProduct } from '../product';

export default defineProduct({
  name: 'Local Path Provisioner',
  unattachedStorage: ['localpath'],
});
