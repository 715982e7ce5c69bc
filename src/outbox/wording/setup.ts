// What `skillmoe setup` says, as plain text for a terminal.

export const en = {
  setup: {
    intro: (home: string) => `SkillMoE set-up, in ${home}`,
    noTerminal: 'There is no terminal to ask in. Give the answers as flags: see skillmoe setup --help',
    needs: (flags: string) => `This also needs ${flags}.`,
    cancelled: 'Stopped. The steps that were finished are saved.',
    required: 'This is needed. Ctrl-C leaves.',
    yes: 'Yes',
    no: 'No',
    skip: 'Skip for now',
    testing: 'Testing',
    whatNow: 'What now?',
    retest: 'Test again',
    reenter: 'Enter it again',
    keepAnyway: 'Save it anyway',
    saved: (folder: string) => `Saved in ${folder}: config.yaml, with any secrets in .env.`,
    unsaved: 'Nothing was saved. Mend the above, or add --no-check.',
    overridden: (name: string) =>
      `${name} is set in the environment, and would override this. Unset it, and run setup again.`,
    unwritable: (name: string) =>
      `The value for ${name} cannot be kept in .env. Check that it was copied whole, and alone.`,
    start: 'Start the gateway: skillmoe start\nCheck it at any time: skillmoe doctor',
    restart: 'Restart the running gateway for changes to hold. Then: skillmoe doctor --live',
    done: 'Done. For the link to the console: skillmoe console\nCheck it at any time: skillmoe doctor',

    model: {
      change: (models: string) => `The models are ${models}. Put another first, or change a key?`,
      which: 'Which model provider?',
      other: 'Another, by its OpenAI-compatible URL',
      url: 'Base URL',
      name: 'Model',
      key: 'API key',
      optionalKey: 'API key, if it needs one',
    },
    platform: {
      which: 'Connect a chat platform?',
      finished: 'No more',
      configured: 'configured',
      feishu: 'Feishu or Lark',
      tryLive: 'Test it with a real message and a click?',
      served: 'A gateway is running, so the live test must wait until it has been restarted.',
      admin: (person: string) => `${person} is an admin.`,
    },
    feishu: {
      how: 'Which app?',
      scan: 'Make a new one by scanning a QR code',
      paste: "Paste an app's credentials",
      scanThis: (url: string) => `Scan this with Feishu or Lark, or open:\n${url}`,
      notRegistered: (said: string) =>
        `No app was made (${said}). Scan again, or paste an app's credentials.`,
      where: 'Where is the app?',
      elsewhere: 'A private deployment',
      create: (scopes: string) =>
        `1. At open.feishu.cn/app or open.larksuite.com/app, create a custom app, and add the Bot feature.\n2. Under Permissions, choose batch import, and paste:\n${scopes}\n3. Publish a version, and copy the credentials.`,
      subscribe: (events: string, callbacks: string) =>
        `Connected. The console accepts these only now, so leave this running:\n4. Under Events, choose the long connection, and add ${events}.\n5. Under Callbacks, choose the long connection, and add ${callbacks}.\n6. Publish a version again.`,
    },
    slack: {
      command: 'Slash command',
      create: (link: string, file: string) =>
        `1. Create the app from this link, or paste ${file} at api.slack.com/apps:\n${link}\n2. Install it, and copy the bot token from OAuth & Permissions.\n3. Under Basic Information, make an app-level token with connections:write.`,
    },
    service: {
      offer: (manager: string) => `Run the gateway as a ${manager} service, now and after each restart?`,
      installed: (file: string) => `The service in ${file} was started.`,
      occupied: (pid: number) =>
        `The service cannot start beside the gateway that is running as process ${pid}. Stop that one, and run: skillmoe setup --service`,
      kept: 'That file was there already, and is unchanged. For a fresh one, delete it and run setup again.',
      log: (command: string) => `Its log, with any pairing code: ${command}`,
      linger: 'To keep it running while you are logged out: loginctl enable-linger',
      failed: (command: string, said: string, file: string) =>
        `${command} failed (${said}). Run setup from a login session of your own, or install ${file} by hand.`,
    },
  },
};

export const zh: typeof en = {
  setup: {
    intro: (home) => `SkillMoE 安装向导（${home}）`,
    noTerminal: '没有可交互的终端。请用参数提供配置，见 skillmoe setup --help',
    needs: (flags) => `还需要提供 ${flags}。`,
    cancelled: '已退出。完成的步骤都已保存。',
    required: '此项必填。Ctrl-C 退出。',
    yes: '是',
    no: '否',
    skip: '暂时跳过',
    testing: '正在测试',
    whatNow: '接下来怎么办？',
    retest: '再测一次',
    reenter: '重新填写',
    keepAnyway: '仍然保存',
    saved: (folder) => `已保存到 ${folder}：配置在 config.yaml，密钥在 .env。`,
    unsaved: '没有保存任何内容。请先处理上面的问题，或加上 --no-check。',
    overridden: (name) => `环境变量 ${name} 会覆盖这项配置。请取消它，再运行 setup。`,
    unwritable: (name) => `${name} 的值无法写入 .env。请确认复制完整，且没有多余内容。`,
    start: '启动网关：skillmoe start\n随时检查：skillmoe doctor',
    restart: '请重启正在运行的网关，改动才会生效。然后执行：skillmoe doctor --live',
    done: '完成。获取控制台链接：skillmoe console\n随时检查：skillmoe doctor',

    model: {
      change: (models) => `当前模型：${models}。要换首选模型或更新密钥吗？`,
      which: '使用哪家的模型？',
      other: '其他（填写 OpenAI 兼容地址）',
      url: '接口地址',
      name: '模型名称',
      key: 'API 密钥',
      optionalKey: 'API 密钥（不需要可留空）',
    },
    platform: {
      which: '要接入哪个聊天平台？',
      finished: '不再添加',
      configured: '已配置',
      feishu: '飞书或 Lark',
      tryLive: '现在用一条真实消息和一次点击测试吗？',
      served: '网关正在运行，重启它之后才能实测。',
      admin: (person) => `${person} 已是管理员。`,
    },
    feishu: {
      how: '使用哪个应用？',
      scan: '扫码新建一个',
      paste: '粘贴应用凭证',
      scanThis: (url) => `请用飞书或 Lark 扫码，或打开：\n${url}`,
      notRegistered: (said) => `没有创建应用（${said}）。请重新扫码，或粘贴应用凭证。`,
      where: '应用在哪个平台？',
      elsewhere: '私有化部署',
      create: (scopes) =>
        `1. 在 open.feishu.cn/app 或 open.larksuite.com/app 创建自建应用，并添加「机器人」能力。\n2. 在「权限管理」里选择批量导入，粘贴：\n${scopes}\n3. 发布一个版本，然后复制应用凭证。`,
      subscribe: (events, callbacks) =>
        `已连接。后台只在连接期间才允许保存下面的设置，请不要退出：\n4. 在「事件配置」里选择长连接，添加 ${events}。\n5. 在「回调配置」里选择长连接，添加 ${callbacks}。\n6. 再发布一个版本。`,
    },
    slack: {
      command: '斜杠命令',
      create: (link, file) =>
        `1. 用这个链接创建应用，或在 api.slack.com/apps 粘贴 ${file}：\n${link}\n2. 安装应用，从 OAuth & Permissions 复制机器人令牌。\n3. 在 Basic Information 里生成带 connections:write 的应用级令牌。`,
    },
    service: {
      offer: (manager) => `要把网关装成 ${manager} 服务，立即启动并随开机运行吗？`,
      installed: (file) => `已启动 ${file} 里的服务。`,
      occupied: (pid) =>
        `已有网关在运行（进程号 ${pid}），服务无法启动。请先停掉它，再执行：skillmoe setup --service`,
      kept: '这个文件原本就有，未作改动。要重新生成，请删掉它再运行 setup。',
      log: (command) => `查看日志（含配对码）：${command}`,
      linger: '要在退出登录后继续运行，请执行：loginctl enable-linger',
      failed: (command, said, file) =>
        `${command} 执行失败（${said}）。请在自己的登录会话里运行 setup，或手动安装 ${file}。`,
    },
  },
};
