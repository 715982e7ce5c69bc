// What is said about schedules and reminders.

import type { Rule } from '../../contracts/schedule.ts';
import { dayOf, oneLine } from '../../contracts/text.ts';
import { DAY_MS } from '../../contracts/units.ts';
import { codes, codesZh, count } from './lists.ts';

type Calendar = Extract<Rule, { kind: 'calendar' }>;

const WORKDAYS = '1,2,3,4,5';
const A_SUNDAY = Date.UTC(2000, 0, 2);

const named = (time: number, locale: string, options: Intl.DateTimeFormatOptions) =>
  new Date(time).toLocaleString(locale, { timeZone: 'UTC', ...options });

function moment(time: number, timeZone: string, locale: string): string {
  const clock = named(time, 'en-GB', { timeZone, timeStyle: 'short' });
  return `${dayOf(time, timeZone)} ${named(time, locale, { timeZone, weekday: 'short' })} ${clock}`;
}

const weekdayIn = (locale: string) => (day: number) =>
  named(A_SUNDAY + day * DAY_MS, locale, { weekday: 'short' });
const monthIn = (locale: string) => (month: number) =>
  named(Date.UTC(2000, month - 1), locale, { month: 'long' });

export const en = {
  schedule: {
    line: (id: number, when: string, zone: string, what: string, more: string[]) =>
      `Schedule ${id}: ${when} (${zone}), ${what}. ${more.join(' ')}`.trim(),
    task: (expert: string, request: string) => `**${expert}** gets “${oneLine(request, 120)}”`,
    reminds: (words: string) => `a reminder: “${oneLine(words, 120)}”`,
    moment: (time: number, zone: string) => moment(time, zone, 'en'),
    interval: (minutes: number) =>
      `every ${minutes % 60 === 0 ? count(minutes / 60, 'hour') : count(minutes, 'minute')}`,
    calendar({ times, weekdays, days, months }: Calendar): string {
      const dates = [
        weekdays.join() === WORKDAYS ? 'Monday to Friday' : weekdays.map(weekdayIn('en')).join(', '),
        days.map((day) => (day === -1 ? 'the last day' : `day ${day}`)).join(', '),
        months.map(monthIn('en')).join(', ') || (days.length > 0 && 'each month'),
      ];
      return `${dates.filter(Boolean).join(' of ') || 'every day'} at ${times.join(', ')}`;
    },
    next: (moment: string) => `Next: ${moment}.`,
    paused: 'It is paused.',
    shortMonths: (day: number) =>
      `A month with no day ${day} is skipped; ask for “the last day of the month” if you want none skipped.`,
    outOfService: (expert: string) =>
      `${expert} is out of service, so it cannot run until an admin brings that back.`,
    quiet: 'With nothing to report, I post nothing.',
    button: { pause: 'Pause', resume: 'Resume', delete: 'Delete' },
    noFiles: 'Attachments are not kept for a schedule.',

    reminder: (words: string) => `Reminder: ${words}`,
    from: (id: number, request: string) => `From schedule ${id}, “${oneLine(request, 60)}”.`,
    late: (moment: string) => `It was due on ${moment}, when I was not running.`,
    withheld: (acts: string[]) =>
      `Not done, since a scheduled run has only standing approvals: ${codes(acts)}. Reply here to be asked.`,

    halted: (id: number, request: string, why: string) =>
      `I have paused schedule ${id}, “${oneLine(request, 60)}”. ${why} \`/schedules resume ${id}\` takes it up again.`,
    maybeRun: (moment: string) =>
      `I was restored from a backup, and cannot tell whether it ran on ${moment}.`,
    notRepeated: (id: number, request: string, why: string) =>
      `Schedule ${id}, “${oneLine(request, 60)}”: ${why} It goes on from its next time.`,
    keepsFailing: (runs: number) => `Its last ${runs} runs failed.`,
    notAdmitted: 'Whoever made it may no longer use me here.',

    none: 'Nothing is scheduled here. Say, for example, “every weekday at 8am, check the disk”.',
    unknown: (id: number) => `There is no schedule ${id} here. \`/schedules\` lists them.`,
    notYours: (id: number) => `Only whoever made schedule ${id}, or an admin, can change it.`,
    deleted: (id: number) => `Schedule ${id} is deleted.`,
    past: (moment: string) => `${moment} has passed, so I scheduled nothing.`,
    never: 'There is no such date, so I scheduled nothing.',
    tooOften: (minutes: number) => `A schedule can run every ${minutes} minutes at most.`,
    tooMany: (most: number) =>
      `You have ${most} schedules, which is the limit. \`/schedules\` lists this chat's.`,
    unclear:
      'That sounds like a schedule, and with no model I need it in a plain form that names the expert, such as “every weekday at 8am, ask server-ops to check the disk” or “remind me tomorrow at 3pm to call back”. To have it done now, use `/ask`.',
  },
};

export const zh: typeof en = {
  schedule: {
    line: (id, when, zone, what, more) => `定时任务 ${id}：${when}（${zone}），${what}。${more.join('')}`,
    task: (expert, request) => `交给「${expert}」：${oneLine(request, 120).replace(/。$/, '')}`,
    reminds: (words) => `提醒你：${oneLine(words, 120).replace(/。$/, '')}`,
    moment: (time, zone) => moment(time, zone, 'zh'),
    interval: (minutes) => (minutes % 60 === 0 ? `每 ${minutes / 60} 小时` : `每 ${minutes} 分钟`),
    calendar({ times, weekdays, days, months }) {
      const dates = [
        months.length > 0 ? `每年${months.map(monthIn('zh')).join('、')}` : days.length > 0 && '每月',
        days.map((day) => (day === -1 ? '最后一天' : `${day} 日`)).join('、'),
        weekdays.join() === WORKDAYS
          ? '周一至周五'
          : weekdays.map(weekdayIn('zh')).join('、').replace(/^周/, '每周'),
      ];
      return `${dates.filter(Boolean).join(' ') || '每天'} ${times.join('、')}`;
    },
    next: (moment) => `下次是 ${moment}。`,
    paused: '已暂停。',
    shortMonths: (day) => `没有 ${day} 日的月份会跳过；不想跳过，可以说“每月最后一天”。`,
    outOfService: (expert) => `「${expert}」已停用，管理员重新启用之前无法运行。`,
    quiet: '没有情况就不发消息。',
    button: { pause: '暂停', resume: '恢复', delete: '删除' },
    noFiles: '定时任务不会保留附件。',

    reminder: (words) => `提醒：${words}`,
    from: (id, request) => `来自定时任务 ${id}「${oneLine(request, 60)}」。`,
    late: (moment) => `原定 ${moment}，当时我没在运行。`,
    withheld: (acts) =>
      `定时任务只能使用长期授权，这些没有执行：${codesZh(acts)}。回复本条消息即可发起审批。`,

    halted: (id, request, why) =>
      `定时任务 ${id}「${oneLine(request, 60)}」已暂停。${why}\`/schedules resume ${id}\` 可以恢复。`,
    maybeRun: (moment) => `我刚从备份恢复，无法确定 ${moment} 那次是否已运行。`,
    notRepeated: (id, request, why) =>
      `定时任务 ${id}「${oneLine(request, 60)}」：${why}从下一次起照常运行。`,
    keepsFailing: (runs) => `最近 ${runs} 次都失败了。`,
    notAdmitted: '创建它的人已不能在这里使用我。',

    none: '这里没有定时任务。可以这样说：「工作日早上 8 点看下磁盘」。',
    unknown: (id) => `这里没有定时任务 ${id}。\`/schedules\` 可以列出全部。`,
    notYours: (id) => `只有创建者或管理员能修改定时任务 ${id}。`,
    deleted: (id) => `定时任务 ${id} 已删除。`,
    past: (moment) => `${moment} 已经过了，没有创建定时任务。`,
    never: '没有这样的日期，没有创建定时任务。',
    tooOften: (minutes) => `定时任务最快每 ${minutes} 分钟一次。`,
    tooMany: (most) => `你已有 ${most} 个定时任务，达到上限。\`/schedules\` 可以列出这个会话里的。`,
    unclear:
      '这像是定时任务。没有配置模型时，请用简单的说法并指明专家，例如「工作日早上 8 点让 server-ops 看下磁盘」或「明天下午 3 点提醒我回电话」。要现在就做，请用 `/ask`。',
  },
};
