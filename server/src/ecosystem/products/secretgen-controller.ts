import { stringAt } from '../../data';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'Carvel secretgen-controller',
  spreaders: [
    { kind: 'SecretImport.secretgen.carvel.dev', makes: (data) => [`Secret ${stringAt(data, 'metadata', 'name')}`] },
  ],
});
