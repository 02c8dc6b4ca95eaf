import { createConnection } from 'vscode-languageserver/node';
import { serve } from './server';
import { Analysis } from '../analysis/analysis';

const TRANSPORT = /^--(stdio|node-ipc|socket|pipe)/;

Analysis.useSpawner();
serve(
  process.argv.some((argument) => TRANSPORT.test(argument))
    ? createConnection()
    : createConnection(process.stdin, process.stdout),
);
