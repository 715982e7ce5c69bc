// The `command` executor: a program that reads the brief and prints text or a report.

import { z } from 'zod';
import type { Assignment, Executor, Outcome } from '../contracts/executor.ts';
import { reachesOutside } from '../contracts/expert.ts';
import { reportSchema } from '../contracts/report.ts';
import { oneLine, tryJson } from '../contracts/text.ts';
import type { ToolResult } from '../contracts/tool.ts';
import { WORDS } from '../outbox/wording.ts';
import { gist, MOST_OUTPUT_MEGABYTES } from '../tools/program.ts';
import type { Launch } from '../tools/sandbox.ts';

const claimsToBeReport = z.looseObject({ text: z.unknown() }).refine((value) => value.text !== undefined);

export class CommandExecutor implements Executor {
  constructor(
    private readonly argv: readonly string[],
    private readonly launch: Launch,
  ) {}

  async run(assignment: Assignment): Promise<Outcome> {
    const { brief, card, record } = assignment;
    const w = WORDS[brief.language].failure;

    const effect = reachesOutside(card.permissions) ? 'outside' : 'workspace';
    const step = { id: 'command', tool: 'command', input: this.argv };
    const { ok, text } = await record(step, effect, () => this.execute(assignment));
    if (!ok) return { kind: 'failure', reason: text };
    if (!text) return { kind: 'failure', reason: w.printedNothing };

    const json = tryJson(text);
    const report = reportSchema.safeParse(claimsToBeReport.safeParse(json).success ? json : { text });
    if (report.success) return { kind: 'report', report: report.data };
    return { kind: 'failure', reason: w.badReport(oneLine(z.prettifyError(report.error), 300)) };
  }

  private async execute({ brief, pack, workspace, signal, progress }: Assignment): Promise<ToolResult> {
    const w = WORDS[brief.language].failure;
    const input = JSON.stringify(brief);
    const exit = await this.launch({ argv: this.argv, pack, workspace, input, signal, onProgress: progress });

    if (exit.overflowed) return { ok: false, text: w.printedTooMuch(MOST_OUTPUT_MEGABYTES) };
    if (exit.status === 0) return { ok: true, text: exit.stdout.trim() };

    const said = gist(exit.stderr || exit.stdout)
      .replaceAll(pack, '.')
      .replaceAll(workspace, '.');
    return { ok: false, text: w.exited(String(exit.status), said) };
  }
}
