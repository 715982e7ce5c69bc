import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Writes the folder that an author starts from. It installs as it is. */
export async function scaffold(id: string, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });

  await writeFile(
    join(folder, 'SKILL.md'),
    `---
name: ${id}
description: Say in a sentence what this expert does, and when it should be used.
---

# ${id}

Write the instructions here: the steps to take, what good work looks like, and when to ask.
`,
  );

  await writeFile(
    join(folder, 'expert.yaml'),
    `version: 0.1.0
title: ${id}

# Requests in your users' own words, in each of their languages. Routing learns from these; give ten or more.
examples: []

# What every result must satisfy. Review judges each line.
acceptance: []
`,
  );
}
