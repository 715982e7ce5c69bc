// The `github` section of the configuration.

import { section, text } from './fields.ts';

export const github = section({ token: text });
