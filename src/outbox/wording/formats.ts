// What reading a pack guessed or left out.

export const en = {
  format: {
    guess: {
      'loose-yaml': 'This is not valid YAML, so it was read line by line. Quote a value that holds a colon.',
      'late-header': 'The front matter is not at the top of the file. What stands above it was skipped.',
      'unfenced-header': 'The front matter lacks a line of ---, so its extent was guessed.',
      'doubled-header': 'There is a second block of front matter. Where the two differ, the first counts.',
    },
    noName: (id: string) => `It gives no usable name, so it is called \`${id}\`.`,
    renamed: (name: string, id: string) => `Its name "${name}" became the id \`${id}\`.`,
    noDescription: 'It gives no description, so one was taken from its text.',
    trailingComma: 'A comma before a closing bracket was ignored.',
    letterCase: (file: string) => `\`${file}\` was read as SKILL.md.`,
    unreadable: (problem: string) => `A file could not be read, and was passed over: ${problem}`,
    private: (paths: string) => `Private files were left out: ${paths}.`,
    notOwned: (count: number) => `Files that \`distribution_owned\` does not list were left out: ${count}.`,
    literalKey: (name: string) => `A key in a server's definition was replaced by the secret \`${name}\`.`,
    badServer: (name: string) => `The MCP server \`${name}\` has no command or URL, and was left out.`,
    linkLeaves: (path: string) => `The link \`${path}\` leads out of the source, and was left out.`,
    linkBroken: (path: string) => `The link \`${path}\` leads nowhere or in a circle, and was left out.`,
    missingChild: (slug: string) => `The child skill \`${slug}\` is listed, but is not in the pack.`,
    badChild: (problem: string) => `A child skill could not be unpacked: ${problem}`,
    checksum: (path: string) => `\`${path}\` does not match the checksum in the manifest. Download it again.`,
    swarm: {
      team: (roles: string[]) => `It is a team, in which each role runs apart: ${roles.join(', ')}.`,
      noRoles: 'It is a swarm skill with no roles, so it runs as one expert.',
      unnamed: 'A role has no `id`, and was left out.',
      twice: (id: string) =>
        `The role \`${id}\` is listed twice, or has no usable name. That entry was left out.`,
      noFile: (id: string) => `There is no \`roles/${id}.md\`, so that role is told only its purpose.`,
      noEntry: (id: string) => `\`${id}\` has a file but is not under \`roles\`. It was taken for a role.`,
      borrows: (role: string, expert: string) =>
        `Its role \`${role}\` is played by the expert \`${expert}\`, with that expert's own permissions.`,
    },
    privilege: {
      'all-tools': 'It asks for all tools, which here means a shell, any host and web search.',
      hooks: "It has hooks. This gateway never runs a pack's hooks.",
      cron: "It has scheduled jobs. This gateway never runs a pack's cron.",
      'command-allowlist': 'It lists commands to run unasked. This gateway ignores that list.',
      'bypass-permissions': 'It asks to skip approvals. This gateway still asks for each one.',
    },
  },
};

export const zh: typeof en = {
  format: {
    guess: {
      'loose-yaml': '这不是合法的 YAML，已逐行读取。含冒号的值请加引号。',
      'late-header': '头信息不在文件开头，已跳过它上面的内容。',
      'unfenced-header': '头信息缺少 --- 行，其范围是推测的。',
      'doubled-header': '文件里有第二段头信息，两段不一致时以第一段为准。',
    },
    noName: (id) => `它没有可用的名称，因此命名为 \`${id}\`。`,
    renamed: (name, id) => `名称“${name}”已转为 id \`${id}\`。`,
    noDescription: '它没有描述，已从正文中摘取。',
    trailingComma: '已忽略右括号前多余的逗号。',
    letterCase: (file) => `已把 \`${file}\` 当作 SKILL.md 读取。`,
    unreadable: (problem) => `有文件无法读取，已跳过：${problem}`,
    private: (paths) => `已略去私密文件：${paths}。`,
    notOwned: (count) => `已略去 ${count} 个不在 \`distribution_owned\` 中的文件。`,
    literalKey: (name) => `服务定义里的明文密钥已替换为密钥 \`${name}\`。`,
    badServer: (name) => `MCP 服务 \`${name}\` 没有命令或 URL，已略去。`,
    linkLeaves: (path) => `链接 \`${path}\` 指向来源之外，已略去。`,
    linkBroken: (path) => `链接 \`${path}\` 已失效或形成循环，已略去。`,
    missingChild: (slug) => `清单列出了子技能 \`${slug}\`，但包里没有。`,
    badChild: (problem) => `有子技能无法解压：${problem}`,
    checksum: (path) => `\`${path}\` 与清单中的校验和不符，请重新下载。`,
    swarm: {
      team: (roles) => `这是一个团队，各角色隔离运行：${roles.join('、')}。`,
      noRoles: '这个 swarm skill 没有角色，将作为一位专家运行。',
      unnamed: '有角色没有 `id`，已略过。',
      twice: (id) => `角色 \`${id}\` 重复出现或名字不可用，这一条已略过。`,
      noFile: (id) => `没有 \`roles/${id}.md\`，这个角色只会得到它的职责说明。`,
      noEntry: (id) => `\`${id}\` 有角色文件，但没有列在 \`roles\` 里，已当作一个角色。`,
      borrows: (role, expert) => `角色 \`${role}\` 由专家 \`${expert}\` 担任，使用该专家自己的权限。`,
    },
    privilege: {
      'all-tools': '它申请全部工具，在这里即 shell、任意主机和网页搜索。',
      hooks: '它带有钩子。本网关从不运行包里的钩子。',
      cron: '它带有定时任务。本网关从不运行包里的定时任务。',
      'command-allowlist': '它列出了免确认的命令。本网关会忽略这份清单。',
      'bypass-permissions': '它要求跳过审批。本网关仍会逐项请求审批。',
    },
  },
};
