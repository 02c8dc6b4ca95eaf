#!/usr/bin/env node
import { launch } from '../launch';

const saveCompiledCode = launch('cli-bundle.js');

// A check compiles the functions that most runs need.
if (process.argv[2] === 'check') process.on('exit', saveCompiledCode);
