// Usage: npm run bench [-- PART...]. Every server is on loopback.

import { availableParallelism, cpus } from 'node:os';
import { mock } from 'node:test';
import { features, scaling } from './features.js';
import { fullProbe, list, oneFile, oneScan, traffic } from './goals.js';
import { project } from './project.js';
import { since } from './since.js';

const PARTS = { scan: oneScan, full: fullProbe, file: oneFile, list, traffic, project, features, scaling, since };

// The SDK logs every error that a scanner provokes.
mock.method(console, 'error', () => {});

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[name]();
