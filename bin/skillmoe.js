#!/usr/bin/env node
import '../scripts/node-version.js';

await import('../dist/bundle/main.js');
