import { stringAt } from '../../data';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'ClusterSecret',
  spreaders: [
    { kind: 'ClusterSecret.clustersecret.io', makes: (data) => [`Secret ${stringAt(data, 'metadata', 'name')}`] },
  ],
});
