// The `agents` section of the configuration: coding agents, by the name that an expert's `acp` gives.

import { z } from 'zod';
import { argv, section, text } from './fields.ts';

export const agents = z.record(text, section({ command: argv.optional() }));
