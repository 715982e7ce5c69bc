#!/usr/bin/env node
import '../scripts/node-version.js';

await import('../dist/src/cli/main.js');
