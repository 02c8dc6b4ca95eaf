#!/usr/bin/env node
import { launch } from '../launch';

/** By then the first file has been checked, so the functions that a start needs are compiled. */
const SAVE_AFTER_MS = 1000;

setTimeout(launch('server-bundle.js'), SAVE_AFTER_MS).unref();
