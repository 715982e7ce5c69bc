// Everything that the gateway says in English, as Markdown. This table gives the Chinese one its type.

import { type Language, oneLine } from '../../contracts/text.ts';

const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`;
const numbers = (tasks: number[]) => tasks.map((task) => `#${task}`).join(', ');
const codes = (names: string[]) => names.map((name) => `\`${name}\``).join(', ');
const some = (names: string[]) => `${codes(names.slice(0, 5))}${names.length > 5 ? ', …' : ''}`;

const addModel =
  'To add one, set `SKILLMOE_MODEL` (such as `deepseek`) and `SKILLMOE_API_KEY` on the server, and restart.';

export const en = {
  language: 'en' as Language,
  quoted: (text: string) => `“${text}”`,

  duration(ms: number): string {
    const seconds = Math.max(1, Math.round(ms / 1000));
    if (seconds < 90) return `${seconds} s`;
    return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
  },

  runState: {
    queued: 'queued',
    running: 'running',
    waiting: 'waiting for a reply',
    reviewing: 'checking the result',
    done: 'done',
    failed: 'failed',
    cancelled: 'stopped',
    interrupted: 'interrupted',
  },

  verdict: {
    verified: 'verified',
    reviewed: 'reviewed by a model',
    partial: 'partly confirmed',
    unchecked: 'unchecked',
    rejected: 'rejected',
  },

  expertState: { pending: 'pending', validated: 'validated', active: 'active', quarantined: 'quarantined' },

  button: {
    more: 'Add half as much again',
    goOn: 'Go on',
    keep: 'Keep what is done',
    stop: 'Stop',
    wrongExpert: 'Wrong expert',
    retry: 'Run again',
    drop: 'Drop',
    addTo: (task: number) => `Add to #${task}`,
    sendTo: (expert: string) => `Send to ${expert}`,
  },

  reason: {
    named: 'you asked for it',
    shortcut: 'it is one of its shortcuts',
    trigger: (phrase: string) => `it handles “${phrase}”`,
    example: (example: string) => `it takes requests like “${oneLine(example, 70)}”`,
    description: 'its description fits the request',
    generalist: (why: string) =>
      `no specialist fits, and ${why.replace(/^[A-Z](?=[a-z])/, (c) => c.toLowerCase())}`,
    instead: (task: number) => `it takes over from #${task}`,
    none: "no expert's card shares a word with the request",
  },

  task: {
    addedToPaused: (task: number) => `Noted for #${task}, which is paused. \`/more ${task}\` lets it go on.`,
    sentBack: (round: number, most: number) => `review found a fault, and sent it back (${round}/${most})`,
    inFull: (file: string) => `This is only the beginning. The whole result is in \`${file}\`.`,
    waitingForModel: 'waiting for a model',
    outage: (task: number, why: string, minutes: number) =>
      `${why} #${task} is saved, and I will keep trying for ${minutes} minutes.`,
    announce: (task: number, expert: string, reason: string) =>
      `Sending to **${expert}**: ${reason}. #${task}`,
    continuing: (task: number, expert: string) => `Continuing #${task} with **${expert}**.`,
    using: (tool: string, path: string) => `${tool.replaceAll('_', ' ')} ${path}`.trim(),
    ended: (state: string, took: string) => `${state} after ${took}`,
    shortcut: (expert: string, text: string) => `**${expert}**: ${text}`,
    asks: (task: number, expert: string) => `#${task} ${expert} is waiting. Reply here to answer.`,
    verdict: (task: number, expert: string, verdict: string) => `#${task} ${expert} · ${verdict}`,
    risks: 'Be aware',
    sources: 'Sources',
    status: (task: number, expert: string, state: string, time: string, detail: string) =>
      `#${task} ${expert}: ${state} (${time})${detail ? `, ${detail.replace(/\.$/, '')}` : ''}.`,
    added: (task: number) => `Added to #${task}.`,
    addedToInterrupted: (task: number) =>
      `Noted for #${task}, which is interrupted. \`/retry ${task}\` runs it again.`,
    retrying: (task: number) => `Running #${task} again.`,
    stopped: (task: number, detail: string) => `#${task} is stopped. ${detail}`.trim(),
    changed: (task: number, files: string[]) =>
      `It had changed ${count(files.length, 'file')} in its workspace; \`/undo ${task}\` takes that back.`,
    withdrawn: (expert: string) => `An admin has taken ${expert} out of service.`,
    failed: (task: number, reason: string) => `#${task} failed. ${reason}`,
    interrupted: (task: number, step: string) =>
      `I restarted during the step \`${step}\` of #${task}, and cannot tell whether it finished. ` +
      `\`/retry ${task}\` runs it again; \`/stop ${task}\` drops it.`,
    undone: (task: number, files: string[]) => `Undid the last run of #${task}: ${some(files)}.`,
    nothingToUndo: (task: number) => `#${task} has no changes in its workspace to undo.`,
    stillOpen: (task: number) => `#${task} has not ended. Wait for it, or \`/stop ${task}\` first.`,
    alreadyEnded: (task: number) => `#${task} has already ended. \`/result ${task}\` shows how.`,
    alreadyAnswered: (task: number) => `#${task} is no longer waiting for that answer.`,
    shortcutEnds: (task: number) =>
      `#${task} was a shortcut, and cannot be continued. Send the request again.`,
    unknown: (task: number) => `There is no task #${task} here. \`/tasks\` lists them.`,
    none: 'There are no tasks here yet.',
    noneOpen: 'Nothing is running here.',
    which: (command: string, tasks: { task: number; title: string }[]) =>
      `Which one?\n${tasks.map(({ task, title }) => `- \`/${command} ${task}\` ${title}`).join('\n')}`,
    whoInstead: (task: number) =>
      `Who should take #${task} instead? Choose one, or send \`/wrong ${task} EXPERT\`.`,
    nobodyElse: (task: number) => `No other expert can work right now. \`/stop ${task}\` ends the task.`,
    reassigned: (task: number) => `#${task} has been handed over, in its own thread.`,
    fileRefused: (name: string, why: string) => `I could not attach \`${name}\`: ${why}`,
    noFolder: (folder: string) => `${folder} is not a folder.`,
    holdsHome: (folder: string) => `${folder} holds SkillMoE's own home. Give a folder that does not.`,
    noExpertFits: 'No expert fits this request. Name one with --expert.',
    nameAnExpert: 'This gateway delegates only on request. Name an expert with --expert.',
  },

  grounds: {
    failed: 'Failed',
    checked: 'Checked',
    judged: 'Judged by a model',
    unconfirmed: 'Not checked',
    line: (label: string, texts: string[]) => `${label}: ${texts.join('; ')}.`,
    contentUnchecked:
      'Not checked: the content. This expert has no checks, and there is no model to review it.',
  },

  check: {
    reworkFailed: (why: string) => `the attempt to mend it failed too (${why.replace(/\.$/, '')})`,
    reviewBroke: 'anything, since review failed inside the gateway',
    fileHoldsSecret: (name: string) => `${name} holds one of the gateway's secrets, and is not attached`,
    filesRead: (names: string[]) => `read back ${names.join(', ')}`,
    fileMissing: (name: string) => `${name} is claimed, but is not in the workspace`,
    fileEmpty: (name: string) => `${name} is empty`,
    fileOutside: (name: string) => `${name} lies outside the workspace, and was not read`,
    fileTooLarge: (name: string, megabytes: number) => `${name} is over ${megabytes} MB, and is not attached`,
    tooManyFiles: (more: number) => `${count(more, 'more file')} neither read nor attached`,
    passed: (command: string) => `${command} exited with 0`,
    failed: (command: string, status: string, said: string) =>
      `${command} exited with ${status}${said && `: ${said}`}`,
    notInstalled: (program: string) => `${program} is not installed on the server, or is not executable`,
    timedOut: (command: string, minutes: number) => `${command} did not finish in ${minutes} minutes`,
    sourcesUnopened: (sources: number) => `the ${count(sources, 'source')} that it cites`,
    answersRequest: 'The result does what was asked',
    because: (criterion: string, reason: string) => `${criterion} (${reason.replace(/\.$/, '')})`,
    noJudgement: 'the reviewing model gave no judgement',
    noModel: 'no model to judge it',
  },

  failure: {
    exited: (status: string, said: string) => `Its program ended with ${status}${said ? `: ${said}` : '.'}`,
    printedNothing: 'Its program printed no result.',
    printedTooMuch: (megabytes: number) =>
      `Its program printed over ${megabytes} MB. Large results belong in a file.`,
    badReport: (problem: string) => `Its program printed a report that cannot be read: ${problem}`,
    tooManyRounds: (rounds: number) => `It had no result after ${rounds} rounds. Reply to let it go on.`,
    overtime: (minutes: number) =>
      `It was still working after ${count(minutes, 'minute')}, which is the limit.`,
    crashedOften: (times: number) => `The gateway went down ${times} times while it ran, so I gave it up.`,
    expertGone: (expert: string) => `The expert ${expert} has been removed.`,
    noExecutor: (expert: string) => `${expert} needs an executor that this gateway does not have.`,
    toolNotGranted: (tool: string) =>
      `The tool ${tool} does not exist, or has not been granted to this expert.`,
    internal: "Something went wrong inside the gateway. An admin can find the cause in the server's log.",
  },

  model: {
    missing: `That needs a model, and none is configured. ${addModel}`,
    neededBy: (expert: string) => `${expert} needs a model, and none is configured. ${addModel}`,
    forTheRest: `Conversation and the other experts need a model. ${addModel}`,
    down: (problems: string) => `No model is responding (${problems}).`,
    refused: (problems: string) => `The model would not take this request (${problems}).`,
    noAnswer: (problems: string) => `The model gave no usable answer (${problems}).`,
    wrongCalls: (times: number) =>
      `The model called its tools wrongly ${times} times in a row. Reply to let it try again.`,
    unshown: (names: string[]) =>
      `The model was not shown ${names.join(', ')}: too large, too many, or a format that it does not take.`,
    blind: 'The model in use cannot see images, so this does not take the picture into account.',
    wentQuiet: (steps: string[]) => `The model gave no summary. These steps were done: ${steps.join('; ')}.`,
  },

  sandbox: {
    refused: (fix: string) =>
      `This expert runs programs, which needs a sandbox. ${fix} To run them unconfined instead, set \`sandbox: off\` in config.yaml.`,
    notLinux: 'There is one only on Linux.',
    notInstalled:
      'Install bubblewrap on the server: `sudo apt install bubblewrap`, or `sudo dnf install bubblewrap`.',
    inContainer: (said: string) =>
      `The container does not allow one (${said}). Start it with \`--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined\`.`,
    appArmor: (said: string) =>
      `AppArmor does not allow one (${said}). Run \`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\`, or give bwrap a profile that allows \`userns\`.`,
    noNamespaces: (said: string) =>
      `It would not start (${said}). Allow user namespaces: \`sudo sysctl user.max_user_namespaces=10000\`.`,
  },

  budget: {
    tokens: (tokens: number) => `${tokens.toLocaleString('en')} tokens`,
    money: (money: number) => `${Number(money.toFixed(4))} in spend`,
    reached: {
      task: (limit: string) => `It has reached its budget of ${limit}.`,
      person: (limit: string) => `You have reached your daily budget of ${limit}. It starts again tomorrow.`,
      day: (limit: string) => `The team has reached its daily budget of ${limit}. It starts again tomorrow.`,
    },
    paused: (task: number, why: string) => `#${task} is paused, with its work so far kept. ${why}`,
    notPaused: (task: number) => `#${task} is not paused at a budget.`,
    kept: (files: number) =>
      `This is unfinished: the task stopped at its budget, having written ${count(files, 'file')}.`,
  },

  usage: {
    heading: (days: number) => `Model usage over ${count(days, 'day')}:`,
    none: (days: number) => `No model was called in ${count(days, 'day')}.`,
    by: { experts: 'By expert', models: 'By model', people: 'By person' },
    mainAgent: 'the main agent',
    spend: (tokens: number, calls: number, cost: number | null) =>
      `${tokens.toLocaleString('en')} tokens in ${count(calls, 'call')}${cost === null ? '' : `, costing ${cost.toFixed(2)}`}`,
  },

  chat: {
    freshAndDropped: 'This is a new conversation. I have dropped what I had not yet answered.',
    writing: 'writing…',
    unfinished: 'This answer was not finished.',
    saved: (why: string, minutes: number) =>
      `${why} I have saved your message, and will keep trying for ${minutes} minutes.`,
    gaveUp: (why: string, minutes: number) =>
      `${why} I tried for ${minutes} minutes and have stopped. Please send this again later.`,
    stale: (age: string, expert: string) =>
      `This reached me ${age} late, and it could change things, so I have not started it. If you still want it: \`/ask ${expert}\`.`,
    leftOut: (name: string, why: string) => `I could not fetch \`${name}\`, and went on without it: ${why}`,
    unseen: (names: string[]) =>
      `I could not look at ${codes(names)}. A picture must be a PNG, JPEG, GIF or WebP under 3.75 MB.`,
    unfetched: {
      thread: 'I could not read the earlier messages of this thread.',
      quote: 'I could not read the message that you quoted.',
      forward: 'I could not read the messages that you forwarded.',
    },
    worksNow: 'Hello. No model is configured yet, and this much works without one:',
    sample: (expert: string, samples: string[]) =>
      `${expert}: ${samples.map((text) => `“${text}”`).join(', ')}`,
    seeHelp: '`/help` lists the commands',
    fresh: 'This is a new conversation.',
    turnStopped: 'Stopped.',
    goesOn: (text: string, tasks: number[]) =>
      `${text} Still open: ${numbers(tasks)}. Results will be posted here.`,
    undecided:
      'I could not work out what to do with that, and nothing was started. `/ask EXPERT TEXT` sends it to an expert.',
    nothingToSend: 'What should I send? Write the request after the command.',
    gotFiles: 'I have the file. Tell me what to do with it.',
    notDownloaded: (name: string, why: string) =>
      `I could not fetch \`${name}\`, so nothing was started: ${why}`,
    unreadable: {
      sticker: 'I cannot see stickers. Please send text.',
      audio: 'I cannot listen to voice messages yet. Please send text.',
      video: 'I cannot watch videos yet. Please send text or a file.',
      other: 'I cannot read that kind of message yet. Please send text or a file.',
    },
  },

  terminal: {
    welcome:
      'SkillMoE. Try: write a health report for this server\n/help lists the commands, and Ctrl-D leaves.',
    pairing: (code: string, platforms: string[]) =>
      `Pairing code: ${code}\nSend it to the bot in ${platforms.join(' or ')} within an hour, and you become its admin.`,
  },

  route: {
    dryRun: (scores: string[], verdict: string) =>
      `Dry run: ${scores.join(', ') || 'no candidates'}. ${verdict}`,
    sure: (expert: string, reason: string) => `It would go to **${expert}**: ${reason}.`,
    unsure: 'That is not plain enough to route without asking a model.',
  },

  help: {
    intro:
      'Write what you need. I answer myself, or say which expert takes it. Reply to a task to steer or continue it.',
    commands: {
      help: 'this list',
      tasks: 'the tasks of this chat',
      status: 'where a task stands',
      result: "a task's result again",
      stop: 'stop a task',
      undo: "take back a task's last changes to its files",
      new: 'start a fresh conversation; tasks go on',
      ask: 'give a request to an expert',
      continue: 'add to a task, or continue it',
      retry: 'run a task again',
      wrong: 'hand a task to another expert',
      experts: 'the experts, or one of them',
      route: 'where a request would go, without sending it',
      more: 'let a task that paused at a budget go on',
      keep: 'end a paused task with what it has',
      usage: 'spend by expert, model and person',
      users: 'who may use the bot',
      health: 'connections, models and tasks',
      undelivered: 'messages that a platform has not taken',
    },
    rosterAdmin: 'change the roster',
    withSlash: (slash: string) => `Here, write \`${slash} tasks\`. In a thread, write \`!tasks\`.`,
    unknown: (name: string, nearest: string) =>
      `There is no command \`/${name}\`. Did you mean \`/${nearest}\`? \`/help\` lists them.`,
    usage: (usage: string) => `Usage: \`${usage}\``,
  },

  access: {
    wrongCode: 'That pairing code is wrong, used or over an hour old. The gateway prints the current one.',
    paired: 'Paired: you are now an admin. `/users add` admits others, and `/help` lists the rest.',
    refused: (user: string) =>
      `You are not admitted to this bot yet. An admin can admit you with \`/users add ${user}\`. ` +
      'If you run it and it has no admin, send the pairing code that it printed.',
    adminOnly: 'Only an admin can do that.',
    notYours: (task: number) => `Only the person who asked for #${task}, or an admin, can do that.`,
    role: { admin: 'admin', user: 'admitted' },
    nobody: 'Nobody has been admitted.',
    admitted: (subjects: string[]) => `Admitted ${codes(subjects)}.`,
    promoted: (subjects: string[]) => `Now an admin: ${codes(subjects)}.`,
    removed: (subjects: string[]) => `Removed ${codes(subjects)}.`,
    notMember: (subject: string) => `\`${subject}\` is not on the list. \`/users\` shows it.`,
    inConfiguration: (subject: string) =>
      `\`${subject}\` is listed under \`access\` in config.yaml. Remove it there.`,
    notYourself: 'You cannot remove yourself. Ask another admin.',
    notAnId: (word: string) =>
      `“${word}” is not an id. Mention the person, or give an id such as \`slack:U123\`.`,
  },

  health: {
    heard: (age: string) => `last heard ${age} ago`,
    calls: (calls: number) => `${count(calls, 'API call')} this month`,
    connected: (platform: string, reconnects: number) =>
      `${platform}: connected, ${count(reconnects, 'reconnect')}`,
    disconnected: (platform: string, problem: string) => `${platform}: **not connected**. ${problem}`,
    model: (model: string, problem?: string) =>
      `${model}: ${problem ? `**failing**. ${problem}` : 'no known fault'}`,
    noModel: 'No model is configured',
    tasks: (running: number, queued: number, waiting: number) =>
      `Tasks: ${running} running, ${queued} queued, ${waiting} waiting for a person`,
    undelivered: (messages: number) =>
      `${count(messages, 'undelivered message')}${messages > 0 ? '. `/undelivered` lists them, and `/undelivered retry all` tries again' : ''}`,
  },

  undelivered: {
    line: (id: number, chat: string, task: number | null, age: string, retrying: boolean) =>
      `${id}: for \`${chat}\`${task ? `, task #${task}` : ''}, ${age} old, ${retrying ? 'still being tried' : 'given up'}.`,
    retrying: (messages: number) => `Trying ${count(messages, 'message')} again.`,
    dropped: (messages: number) => `Dropped ${count(messages, 'message')}.`,
  },

  limit: {
    file: (megabytes: number) => `it is over ${megabytes} MB`,
    message: (length: number, most: number) =>
      `That message has ${length} characters, and the limit is ${most}. Please send it as a file.`,
    requests: (most: number) =>
      `You have reached the limit of ${most} requests in an hour, so I am not taking more for now. \`/stop\` and \`/tasks\` still work.`,
    queue: (most: number) =>
      `The queue is full, with ${count(most, 'task')} waiting, so this was not started. Please try again later.`,
  },

  roster: {
    summary: (experts: number, counts: string[]) =>
      `${count(experts, 'expert')}${experts > 0 ? `: ${counts.join(', ')}` : ''}.`,
    count: (experts: number, state: string) => `${experts} ${state}`,
    tooMany: '`/experts NAME` shows one, and `/route TEXT` finds those that fit a request.',
    heading: {
      can: 'Can:',
      cannot: 'Cannot:',
      examples: 'For example:',
      permissions: 'Granted:',
      findings: 'Findings:',
    },
    updateWaiting: (id: string) => `A newer version is waiting. \`activate ${id}\` switches to it.`,
    unknown: (name: string, nearest?: string) =>
      `There is no expert “${name}”.${nearest ? ` Did you mean \`${nearest}\`?` : ''}`,
    notActive: (id: string, state: string) => `\`${id}\` is ${state}, not active. An admin can activate it.`,
    notForYou: (id: string) =>
      `You are not among the users of \`${id}\`. An admin can add you in config.yaml.`,
    noSource: (source: string) => `There is no file or folder ${source} on the server.`,
    noPack: (source: string) => `${source} holds no expert. An expert is a folder with a SKILL.md in it.`,
    unreadable: (problem: string) => `Unreadable: ${problem}`,
    installed: (id: string, version: string, state: string) =>
      `Installed \`${id}\` ${version}, which is ${state}.`,
    unchanged: (id: string, version: string, state: string) =>
      `\`${id}\` ${version} is unchanged, and ${state}.`,
    installedPending: (id: string, version: string) =>
      `Installed \`${id}\` ${version}. It is pending, and gets no traffic until \`activate ${id}\`.`,
    awaitsGrant: (id: string, version: string, asks: string) =>
      `Installed \`${id}\` ${version}, which is pending. ${asks} To allow that: \`activate ${id} --grant\`.`,
    waitsBeside: (id: string, version: string, serving: string) =>
      `\`${id}\` ${version} is pending, and ${serving} keeps serving until \`activate ${id}\`.`,
    needsGrant: (id: string, asks: string) =>
      `\`${id}\` was not activated. ${asks} To allow that: \`activate ${id} --grant\`.`,
    cannotPass: (id: string, findings: string) =>
      `\`${id}\` is quarantined. ${findings} Mend the pack, and install it again.`,
    inQuarantine: (id: string) => `\`${id}\` is quarantined. \`validate ${id}\` brings it out, if it passes.`,
    failedValidation: (id: string, problem: string) => `\`${id}\` failed validation: ${problem}`,
    smokeFailed: (request: string, problem: string) => `its smoke test “${request}” did not pass. ${problem}`,
    smokeLacks: (expected: string, said: string) => `It should have said “${expected}”, and said “${said}”.`,
    noPrevious: (id: string) => `\`${id}\` has no earlier version.`,
    bundled: (id: string) =>
      `\`${id}\` comes with SkillMoE, and is updated with it. \`deactivate ${id}\` takes it out of use.`,
    did: {
      validate: (id: string) => `\`${id}\` passed validation.`,
      activate: (id: string) => `\`${id}\` is active.`,
      deactivate: (id: string) => `\`${id}\` is no longer active. Its open tasks will finish.`,
      grant: (id: string) => `\`${id}\` has the permissions that it asks for.`,
      revoke: (id: string) => `\`${id}\` has lost its permissions.`,
      quarantine: (id: string) => `\`${id}\` is quarantined, and out of routing now.`,
      rollback: (id: string) => `\`${id}\` is back at its earlier version.`,
      remove: (id: string) => `\`${id}\` is removed.`,
    },
    stopped: (tasks: number[]) => `Stopped ${numbers(tasks)}, and told whoever asked.`,
    tally: (done: number, failed: number) => `${done} done${failed > 0 ? `, ${failed} failed` : ''}.`,
    nothingToDo: 'No expert is in that state.',
  },

  finding: {
    asks: (permissions: string) => `It asks for ${permissions}.`,
    runs: (command: string) => `It runs \`${command}\` on the server.`,
    missingFile: (path: string) => `expert.yaml names \`${path}\`, which is not in the pack.`,
    unknownTool: (tool: string) => `It names the tool \`${tool}\`, which this gateway does not have.`,
    noExamples: 'It has no examples, so routing to it will mostly need a model.',
  },

  notes: {
    saved: (text: string) => `saved “${text}”`,
    found: (notes: number) => `${count(notes, 'note')}`,
    noMatch: (text: string) => `no note here matches “${text}”.`,
    none: 'no notes have been saved here.',
  },

  host: {
    disk: (mount: string, percent: number, free: string, total: string) =>
      `\`${mount}\` is ${percent}% full, with ${free} free of ${total}`,
    memory: (percent: number, free: string, total: string) =>
      `memory is ${percent}% used, with ${free} available of ${total}`,
    load: (averages: string, cores: number, days: string) =>
      `load is ${averages} (1, 5 and 15 minutes) on ${count(cores, 'core')}, up ${days} days`,
  },
};
