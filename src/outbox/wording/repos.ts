// What is said about repositories and shared folders.

import { codes, codesZh, some, someZh } from './lists.ts';

export const en = {
  repo: {
    notCommitted: (said: string) => `the work could not be committed: ${said}`,
    willPush: (commit: string, branch: string, name: string, isBase: boolean) =>
      `This pushes ${commit} to \`${branch}\` of ${name}.${isBase ? ' Whatever is deployed from that branch will change.' : ''}`,
    which: 'Which repository is this for?',
    none: 'None of them',
    gitSaid: (said: string) => `git failed: ${said}`,
    noCommits: (name: string) => `${name} has no commit yet. Make its first one, and ask again.`,
    noBranch: (name: string, branch: string) =>
      `${name} has no branch \`${branch}\`. Correct \`repos.${name}.branch\` in config.yaml.`,
    noRemote: (name: string) => `${name} has no remote to fetch from or push to.`,
    waitingForFolder: (task: number) => `waiting for #${task}, which is working in the same folder`,
    folderInUse: (task: number) => `#${task} is working in that folder. Try again once it has ended.`,
    mayBeDone: (deeds: string[]) => `This was cut off, and may have been done all the same: ${codes(deeds)}.`,
    workLeftBehind: 'It began from your last commit, without the uncommitted changes in your checkout.',
    submodulesMissing: (names: string[]) =>
      `It worked without the submodule ${some(names)}, which could not be fetched.`,
    checkPassed: (command: string) => `I ran \`${command}\` on the changes, and it passed`,
    testsWeakened: (files: string[]) => `the tests themselves were changed or skipped in ${some(files)}`,
    submodulesLeftOut: (names: string[]) =>
      `changes inside the submodule ${some(names)} are in no commit or diff`,

    line: (name: string, path: string, experts: string[]) => `**${name}** \`${path}\`, for ${codes(experts)}`,
    noRepos: 'No repository has been added.',
    added: (name: string, experts: string[], base?: string) =>
      `Added **${name}** for ${codes(experts)}. ` +
      (base
        ? `Each task gets its own clone of \`${base}\`.`
        : 'It is a plain folder, so tasks change its files directly, one task at a time.'),
    removed: (name: string) => `Removed **${name}**. Tasks that already have a clone keep it.`,
    unknown: (name: string) => `There is no repository ${name}. \`/repos\` lists them.`,
    inConfiguration: (name: string) => `${name} is listed under \`repos\` in config.yaml. Change it there.`,
    noPasswords:
      "That address holds a credential, which does not belong in a chat. Give it without, and set up git's own credentials on the server.",
  },
};

export const zh: typeof en = {
  repo: {
    notCommitted: (said) => `改动无法提交：${said}`,
    willPush: (commit, branch, name, isBase) =>
      `将把 ${commit} 推送到 ${name} 的 \`${branch}\` 分支${isBase ? '，从它部署的内容会随之更新' : ''}。`,
    which: '要在哪个仓库里做？',
    none: '都不是',
    gitSaid: (said) => `git 执行失败：${said}`,
    noCommits: (name) => `${name} 还没有任何提交。请先提交一次再试。`,
    noBranch: (name, branch) =>
      `${name} 没有分支 \`${branch}\`。请修改 config.yaml 里的 \`repos.${name}.branch\`。`,
    noRemote: (name) => `${name} 没有可以拉取或推送的远端。`,
    waitingForFolder: (task) => `等待 #${task}，它正在使用同一个文件夹`,
    folderInUse: (task) => `#${task} 正在使用这个文件夹，请等它结束后再试。`,
    mayBeDone: (deeds) => `以下操作被中断，但可能已经生效：${codesZh(deeds)}。`,
    workLeftBehind: '任务从你最近的提交开始，不包含你本地尚未提交的改动。',
    submodulesMissing: (names) => `子模块 ${someZh(names)} 拉取失败，任务是在缺少它的情况下完成的。`,
    checkPassed: (command) => `我对改动重跑了 \`${command}\`，通过`,
    testsWeakened: (files) => `${someZh(files)} 里的测试本身被改动或跳过了`,
    submodulesLeftOut: (names) => `子模块 ${someZh(names)} 里的改动不在提交和 diff 中`,

    line: (name, path, experts) => `**${name}** \`${path}\`，供 ${codesZh(experts)} 使用`,
    noRepos: '还没有添加仓库。',
    added: (name, experts, base) =>
      `已添加 **${name}**，供 ${codesZh(experts)} 使用。` +
      (base
        ? `每个任务都会得到一份 \`${base}\` 的独立克隆。`
        : '这是普通文件夹，任务会直接改动其中的文件，每次只运行一个。'),
    removed: (name) => `已移除 **${name}**。已有克隆的任务不受影响。`,
    unknown: (name) => `没有名为 ${name} 的仓库。\`/repos\` 可查看列表。`,
    inConfiguration: (name) => `${name} 写在 config.yaml 的 \`repos\` 里，请在那里修改。`,
    noPasswords: '这个地址里带有凭据，不应发在聊天里。请去掉凭据，并在服务器上配置 git 自己的凭据。',
  },
};
