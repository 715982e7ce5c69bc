// What is said about coding agents, and about one executor taking over from another.

export const en = {
  agent: {
    notConfigured: (name: string) =>
      `The coding agent ${name} is not set up. An admin can add it under \`agents\` in config.yaml.`,
    noneConfigured: 'No coding agent is set up. An admin can add one under `agents` in config.yaml.',
    notInstalled: (program: string, packages?: string) =>
      `\`${program}\` is not installed on the server.${packages ? ` An admin can run \`npm install -g ${packages}\`.` : ''}`,
    noLogin: (name: string) => `The file or folder that \`agents.${name}.login\` names does not exist.`,
    noModel: (name: string) => `\`agents.${name}\` needs both \`baseUrl\` and \`model\` to use an API.`,
    neverAsks: (agent: string) =>
      `${agent} runs commands without asking, so it works only for an expert that has \`shell\` and is not high-risk.`,
    notReadOnly: (agent: string) =>
      `This task may change nothing, and with \`sandbox: off\` ${agent} cannot be held to that. An admin can set \`sandbox: required\`.`,
    signedOut: (agent: string, name: string) =>
      `${agent} is not signed in. An admin can check \`apiKey\` or \`login\` under \`agents.${name}\`.`,
    slowToStart: (agent: string, seconds: number) => `${agent} did not start within ${seconds} seconds.`,
    exited: (agent: string, status: string, said: string) =>
      `${agent} exited with status ${status}${said ? `: ${said}` : '.'}`,
    failed: (agent: string, said: string) => `${agent} failed: ${said}`,
    denied: (hosts: string[]) => ` (It was kept from ${hosts.join(', ')}; see its \`network\` setting.)`,
    didNotAsk: (agent: string) =>
      `${agent} was stopped, since it ran a command without asking, which this expert may not do.`,
    wouldNotStop: (agent: string) => `${agent} did not stop when it was told to, and was ended.`,
    declined: (agent: string) => `${agent} declined the task.`,
    noResult: (agent: string) => `${agent} kept stopping without a result.`,
    forgot: (agent: string) =>
      `${agent} could not reload its conversation. It goes on from the workspace and the task's record.`,
    wanted: (name: string) => `Works through a coding agent (${name}), with that agent's key or login`,
    smokeSkipped: 'Its agent starts. Its smoke tests were skipped, since they need the sandbox.',
    modelLoop: 'The built-in model loop',
    takesOver: (from: string, reason: string, to: string) =>
      `${from} cannot do this task. ${to} takes over.\n${reason}`,
  },
};

export const zh: typeof en = {
  agent: {
    notConfigured: (name) => `编码智能体 ${name} 还没有配置。管理员可以在 config.yaml 的 \`agents\` 下添加。`,
    noneConfigured: '还没有配置编码智能体。管理员可以在 config.yaml 的 `agents` 下添加。',
    notInstalled: (program, packages) =>
      `服务器上没有安装 \`${program}\`。${packages ? `管理员可以运行 \`npm install -g ${packages}\`。` : ''}`,
    noLogin: (name) => `\`agents.${name}.login\` 指定的文件或文件夹不存在。`,
    noModel: (name) => `\`agents.${name}\` 要同时设置 \`baseUrl\` 和 \`model\` 才能使用 API。`,
    neverAsks: (agent) => `${agent} 运行命令前不会询问，只能用于有 \`shell\` 权限且不是高风险的专家。`,
    notReadOnly: (agent) =>
      `这个任务不能做任何改动，而 \`sandbox: off\` 时无法约束 ${agent}。管理员可以改为 \`sandbox: required\`。`,
    signedOut: (agent, name) =>
      `${agent} 没有登录。管理员可以检查 \`agents.${name}\` 下的 \`apiKey\` 或 \`login\`。`,
    slowToStart: (agent, seconds) => `${agent} 在 ${seconds} 秒内没有启动。`,
    exited: (agent, status, said) => `${agent} 退出了，状态为 ${status}${said ? `：${said}` : '。'}`,
    failed: (agent, said) => `${agent} 出错了：${said}`,
    denied: (hosts) => `（它访问 ${hosts.join('、')} 被拦下了，请检查它的 \`network\` 设置。）`,
    didNotAsk: (agent) => `${agent} 未经询问就运行了命令，而这位专家无权这样做，已将其停止。`,
    wouldNotStop: (agent) => `${agent} 收到停止指令后没有停下，已被终止。`,
    declined: (agent) => `${agent} 拒绝了这个任务。`,
    noResult: (agent) => `${agent} 多次停下，都没有给出结果。`,
    forgot: (agent) => `${agent} 没能恢复原会话，将根据工作区和任务记录继续。`,
    wanted: (name) => `通过编码智能体（${name}）工作，会用到它的密钥或登录信息`,
    smokeSkipped: '它的智能体可以启动。冒烟测试需要沙箱，已跳过。',
    modelLoop: '内置模型循环',
    takesOver: (from, reason, to) => `「${from}」做不了这个任务，改由「${to}」接手。\n${reason}`,
  },
};
