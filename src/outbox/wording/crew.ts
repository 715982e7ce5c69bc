// What is said about workers, where there are several.

/** A task, or one step of its plan. */
interface Whose {
  root: number;
  part?: { title: string };
}

const whose = {
  en: ({ root, part }: Whose) => (part ? `${part.title} in #${root}` : `#${root}`),
  zh: ({ root, part }: Whose) => (part ? `#${root} 中「${part.title}」` : `#${root} `),
};

export const en = {
  crew: {
    waiting: 'waiting for the worker that has what it needs',
    noRepo: (name: string) =>
      `No worker has the repository ${name}. Start one that can reach its path, and try again.`,
    noFolder: (host: string) =>
      `That folder is on ${host}, where no worker is running. Start one there, and try again.`,
    startsOver: (task: Whose) =>
      `${whose.en(task)} lost its workspace, so it starts again in a new one, from the request and the files in this chat.`,
    notRepeated:
      'Its workspace was lost after it had acted outside, so I have not started it again by myself.',
    workspaceAway: (task: Whose) =>
      `The workspace of ${whose.en(task)} is on a worker that does not answer. Try again once it is back.`,
    roles: { all: 'gateway and worker', gateway: 'gateway', worker: 'worker' },
    member: (role: string, id: string, host: string, silentFor?: string) =>
      `${role} \`${id}\` on ${host}: ${silentFor ? `silent for ${silentFor}` : 'up'}`,
    noWorker: 'No worker is running, so tasks wait. Start one with `skillmoe start --role worker`.',
    needsPostgres: (role: string) =>
      `--role ${role} needs a store that processes share. Set \`database: postgres://…\` in config.yaml, or leave the flag out.`,
  },
};

export const zh: typeof en = {
  crew: {
    waiting: '等待具备所需条件的工作节点',
    noRepo: (name) => `没有哪个工作节点上有仓库 ${name}。请启动一个能访问该路径的工作节点后再试。`,
    noFolder: (host) => `这个文件夹在 ${host} 上，那里没有运行中的工作节点。请在那台机器上启动一个后再试。`,
    startsOver: (task) =>
      `${whose.zh(task)}的工作区已丢失，现在会在新的工作区里，根据请求和本对话中的文件重新开始。`,
    notRepeated: '工作区丢失前它已经执行过外部操作，所以我没有自动重来。',
    workspaceAway: (task) => `${whose.zh(task)}的工作区所在的工作节点没有响应，请等它恢复后再试。`,
    roles: { all: '网关兼工作节点', gateway: '网关', worker: '工作节点' },
    member: (role, id, host, silentFor) =>
      `${role} \`${id}\`（${host}）：${silentFor ? `已 ${silentFor}没有响应` : '正常'}`,
    noWorker: '没有运行中的工作节点，任务会一直排队。请用 `skillmoe start --role worker` 启动一个。',
    needsPostgres: (role) =>
      `--role ${role} 需要多个进程共用的存储。请在 config.yaml 里设置 \`database: postgres://…\`，或者去掉这个参数。`,
  },
};
