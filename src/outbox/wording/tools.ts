// What tools and the sandbox say to people.

import { count } from './lists.ts';

const NEEDED = 'This expert runs programs, which needs a sandbox.';
const NEEDED_ZH = '这位专家要运行程序，需要沙箱。';

export const en = {
  sandbox: {
    needed: NEEDED,
    refused: (fix: string) =>
      `${NEEDED} ${fix} To run them unconfined instead, set \`sandbox: off\` in config.yaml.`,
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

  host: {
    disk: (mount: string, percent: number, free: string, total: string) =>
      `\`${mount}\` is ${percent}% full, with ${free} free of ${total}`,
    memory: (percent: number, free: string, total: string) =>
      `memory is ${percent}% used, with ${free} available of ${total}`,
    load: (averages: string, cores: number, days: string) =>
      `load is ${averages} (1, 5 and 15 minutes) on ${count(cores, 'core')}, up ${days} days`,
  },
};

export const zh: typeof en = {
  sandbox: {
    needed: NEEDED_ZH,
    refused: (fix) => `${NEEDED_ZH}${fix}如果要不加隔离地运行，请在 config.yaml 里设置 \`sandbox: off\`。`,
    notLinux: '沙箱只支持 Linux。',
    notInstalled:
      '请在服务器上安装 bubblewrap：`sudo apt install bubblewrap` 或 `sudo dnf install bubblewrap`。',
    inContainer: (said) =>
      `当前容器不允许创建沙箱（${said}）。请在启动容器时加上 \`--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined\`。`,
    appArmor: (said) =>
      `AppArmor 不允许创建沙箱（${said}）。请执行 \`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\`，或为 bwrap 添加允许 \`userns\` 的配置。`,
    noNamespaces: (said) =>
      `沙箱没能启动（${said}）。请开启用户命名空间：\`sudo sysctl user.max_user_namespaces=10000\`。`,
  },

  host: {
    disk: (mount, percent, free, total) => `\`${mount}\` 已用 ${percent}%，剩余 ${free}，共 ${total}`,
    memory: (percent, free, total) => `内存已用 ${percent}%，可用 ${free}，共 ${total}`,
    load: (averages, cores, days) => `负载 ${averages}（1、5、15 分钟），${cores} 核，已运行 ${days} 天`,
  },
};
