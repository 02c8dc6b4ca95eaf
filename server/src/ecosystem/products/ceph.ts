import { defineProduct } from '../product';

export default defineProduct({
  name: 'Ceph',
  unattachedStorage: ['cephfs'],
});
