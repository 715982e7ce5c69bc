// What `skillmoe doctor` says, as plain text for a terminal. Whatever is wrong comes with its fix.

import type { Symptom } from '../../contracts/symptom.ts';
import { count } from './lists.ts';

type Symptoms = Record<Symptom, (detail: string, platform: string) => string>;

const symptoms: Symptoms = {
  signedIn: (name) => `Signed in as ${name}.`,
  scopesGranted: () => 'Every scope is granted.',
  scopesUnknown: (said) => `The scopes could not be read (${said}). Try the app with: skillmoe doctor --live`,
  unreachable: (said, platform) =>
    `It cannot be reached (${said}). Check the network, any proxy, and ${addressKey(platform)}.`,
  refused: (said) =>
    `It refused (${said}). Try again in a minute; if that stays, look the error up in its documentation.`,
  feishuCredentials: (said) =>
    `The credentials were rejected (${said}). Copy feishu.appId and feishu.appSecret again from the app's Credentials page.`,
  feishuDomain: (said) =>
    `The domain was rejected (${said}). For a Lark app set feishu.domain: lark, and for a Feishu app feishu.domain: feishu.`,
  feishuBot: (said) => `The app has no bot (${said}). Add the Bot feature, and publish a version.`,
  feishuQuota: (said) =>
    `This month's API calls are spent (${said}). Raise the tenant's quota, or wait for next month.`,
  feishuSockets: (said) =>
    `The app has all the connections that it may have (${said}). Stop the other programs that use it.`,
  feishuScopes: (scopes) => `The app lacks ${scopes}. Add them under Permissions, and publish a version.`,
  feishuGroupScope: (scope) =>
    `Every follow-up in a group needs a mention. Add ${scope} under Permissions, and publish a version.`,
  feishuDocumentScopes: (scopes) =>
    `Linked documents cannot be read. Add ${scopes} under Permissions, and publish a version.`,
  slackBotToken: (said) =>
    `slack.botToken was rejected (${said}). Install the app, and copy the xoxb-… token from OAuth & Permissions.`,
  slackAppToken: (said) =>
    `slack.appToken was rejected (${said}). Under Basic Information, make an app-level token (xapp-…) with connections:write.`,
  slackSockets: (said) =>
    `The app has ten sockets open (${said}). Stop the other processes that use its token.`,
  slackScopes: (scopes) =>
    `The app lacks ${scopes}. Add them under OAuth & Permissions, and install it again.`,
  slackCommand: (command) =>
    `Slack reserves or does not allow ${command}. Choose another for slack.command and the manifest, such as /moe.`,
  githubToken: () => 'github.token was rejected. It may have expired: make a new one.',
  githubRepo: (repo) => `${repo} cannot be seen. Check github.repos, and give the token that repository.`,
  githubReachable: (repo) => `${repo} can be read.`,
};

const symptomsZh: Symptoms = {
  signedIn: (name) => `已登录为 ${name}。`,
  scopesGranted: () => '权限齐全。',
  scopesUnknown: (said) => `读不到权限列表（${said}）。可以实测一次：skillmoe doctor --live`,
  unreachable: (said, platform) => `连不上（${said}）。请检查网络、代理和 ${addressKey(platform)}。`,
  refused: (said) => `请求被拒绝（${said}）。请一分钟后重试；仍然失败的话，到平台文档里查这个错误。`,
  feishuCredentials: (said) =>
    `凭证无效（${said}）。请到应用的「凭证与基础信息」页重新复制 feishu.appId 和 feishu.appSecret。`,
  feishuDomain: (said) =>
    `域名不对（${said}）。Lark 应用请设置 feishu.domain: lark，飞书应用请设置 feishu.domain: feishu。`,
  feishuBot: (said) => `应用还没有机器人（${said}）。请添加「机器人」能力，并发布版本。`,
  feishuQuota: (said) => `本月 API 调用量已用完（${said}）。请提高租户额度，或等到下个月。`,
  feishuSockets: (said) => `应用的连接数已达上限（${said}）。请停掉使用同一应用的其他程序。`,
  feishuScopes: (scopes) => `应用缺少权限 ${scopes}。请在「权限管理」里开通，并发布版本。`,
  feishuGroupScope: (scope) => `群里每次追问都得 @ 机器人。请在「权限管理」里开通 ${scope}，并发布版本。`,
  feishuDocumentScopes: (scopes) => `读不了消息里链接的文档。请在「权限管理」里开通 ${scopes}，并发布版本。`,
  slackBotToken: (said) =>
    `slack.botToken 无效（${said}）。请安装应用，再从 OAuth & Permissions 复制 xoxb-… 令牌。`,
  slackAppToken: (said) =>
    `slack.appToken 无效（${said}）。请在 Basic Information 里生成带 connections:write 的应用级令牌（xapp-…）。`,
  slackSockets: (said) => `应用已经开了十条连接（${said}）。请停掉使用同一令牌的其他进程。`,
  slackScopes: (scopes) => `应用缺少权限 ${scopes}。请在 OAuth & Permissions 里添加，并重新安装应用。`,
  slackCommand: (command) =>
    `${command} 是 Slack 保留或不允许的命令。请在 slack.command 和 manifest 里换一个，比如 /moe。`,
  githubToken: () => 'github.token 无效，可能已过期。请重新生成。',
  githubRepo: (repo) => `看不到 ${repo}。请检查 github.repos，并让令牌能访问这个仓库。`,
  githubReachable: (repo) => `可以读取 ${repo}。`,
};

function addressKey(platform: string): string {
  return platform === 'feishu' ? 'feishu.domain' : `${platform}.apiUrl`;
}

export const en = {
  doctor: {
    symptoms,
    summary: (failures: number, warnings: number) =>
      failures + warnings === 0
        ? 'All is well.'
        : `${count(failures, 'failure')}, ${count(warnings, 'warning')}.`,
    broke: (said: string) => `The check itself failed (${said}). Mend any failure above, and run it again.`,

    config: {
      ok: (home: string) => `The configuration in ${home} is valid.`,
      mistaken: (mistakes: string) => `Correct this, and run it again:\n${mistakes}`,
      exposed: (file: string) => `Other users can read the secrets in ${file}. Run: chmod 600 ${file}`,
    },
    store: {
      ok: (file: string) => `${file} is sound.`,
      unopened: (file: string, said: string) =>
        `${file} cannot be used (${said}). Check that this user may write it. If it is damaged, restore a backup.`,
      shared: (url: string) => `${url} answers, is in UTF8, and has the tables and the queue.`,
      unreached: (said: string) => `${said} Check \`database\` in config.yaml, and the server that it names.`,
      unmoved: (file: string, command: string) =>
        `The database has no tasks, but ${file} has. To move them, stop SkillMoE and run: ${command}`,
      full: (megabytes: number) => `Only ${megabytes} MB of disk is free. Make room, or lower retentionDays.`,
    },
    sandbox: {
      ok: 'Programs run confined.',
      off: "Experts' programs run unconfined, as this user. To confine them, remove sandbox: off.",
    },
    model: {
      ok: (model: string) => `${model}: a reply and a tool call work.`,
      none: 'No model is configured, so only shortcuts and command experts work. Run: skillmoe setup',
      denied: (model: string, said: string) =>
        `${model} was denied (${said}). Check its apiKey, the account's credit, and the model's name and baseUrl.`,
      limited: (model: string, said: string) =>
        `${model} is over its rate limit or quota (${said}). Wait, raise the limit, or add a second model.`,
      down: (model: string, said: string) =>
        `${model} does not answer (${said}). Check its baseUrl, which often ends in /v1, the network, and that its server runs.`,
      unfit: (model: string, said: string) =>
        `${model} gave no usable reply (${said}). Check the model's name, or choose another model.`,
      noTools: (model: string) =>
        `${model} replies, but did not call a tool. Choose a model that supports tool calls.`,
      embeds: (model: string) => `${model}: embeddings work.`,
      noEmbeddings: (model: string) =>
        `${model} gave no embeddings. Check embeddings.baseUrl, apiKey and model.`,
    },
    gateway: {
      running: (url: string, pid: number) => `Running at ${url}, as process ${pid}.`,
      connected: (platform: string) => `Connected to ${platform}.`,
      disconnected: (platform: string, said: string) =>
        `Not connected to ${platform}: ${said} If the checks of ${platform} pass, restart the gateway.`,
      edited: 'config.yaml or .env has changed since it started. Restart it.',
      stale: (platform: string) => `It was started before ${platform} was configured. Restart it.`,
      silent: (lock: string) =>
        `A process holds ${lock}, and does not answer. If it is not just starting, stop it.`,
      stopped: 'Not running. Start it with: skillmoe start',
      unheard: 'Not running, so the bot hears no message. Run: skillmoe start',
      order: "Feishu's console accepts the long connection only while it runs.",
      portTaken: (address: string) =>
        `Nothing can listen on ${address}. Stop what uses it, or change server.port.`,
    },
    sockets: {
      alone: (platform: string) => `No other program is connected to the ${platform} app.`,
      shared: (platform: string, open: number) =>
        `The ${platform} app has ${count(open, 'connection')}. Expect one for each gateway on this database: any other takes a share of the events.`,
      rivals: (platform: string, others: number) =>
        `The ${platform} app has ${count(others, 'connection')} that this gateway does not hold. Each event goes to only one connection, so messages go missing without a trace.\nStop the other program, which may be on another machine, or give it an app of its own. A connection that was cut off counts until the platform notices.`,
      evict: {
        feishu: 'If you cannot find it, reset the App Secret, so that it cannot connect again.',
        slack: 'If you cannot find it, revoke the app-level token, and make a new one.',
      },
      uncounted: (platform: string, said: string) =>
        `The ${platform} app's connections could not be counted (${said}). Mend any failure above, and run it again.`,
    },
    noAdmin: (platform: string) =>
      `${platform} has no admin, so nobody there can approve anything. Send the bot the pairing code that skillmoe start prints, or set access.admins.`,
    experts: {
      ok: (ready: number) => `${count(ready, 'active expert')} can work.`,
      noModel: (waiting: number) => `A model is lacking for ${count(waiting, 'expert')}. Run: skillmoe setup`,
      lacks: (id: string, problem: string) =>
        `${id}: ${problem} Mend that, or run: skillmoe expert deactivate ${id}`,
    },
    live: {
      ask: (platform: string, words: string) => `In ${platform}, send the bot this direct message: ${words}`,
      askClick: 'It has answered. Click the button in its answer.',
      card: 'Your message arrived. Now click the button.',
      button: 'Test',
      ok: 'A message, an answer and a click all arrived.',
      unconnected: (said: string) =>
        `No connection was made: ${said} Check that the network allows WebSockets.`,
      unsent: (said: string) =>
        `The message arrived, but the answer was refused (${said}). Check the app's scopes, and who may use the app.`,
      noMessage: {
        feishu:
          'No message arrived. Under Events, choose the delivery that feishu.mode names, add im.message.receive_v1, and publish a version.',
        slack:
          'No message arrived. Subscribe to message.im, allow messages in the App Home, and match Socket Mode to slack.mode.',
      },
      rival: 'Stop any other program that uses this app: each event goes to only one connection.',
      stranger: 'A running gateway takes it only from someone who may use the bot.',
      noClick: {
        feishu:
          'The test message arrived, the click did not (Feishu shows 200340). Under Callbacks, add card.action.trigger, and publish a version.',
        slack:
          'The test message arrived, the click did not. Switch on Interactivity in the settings of the app.',
      },
    },
  },
};

export const zh: typeof en = {
  doctor: {
    symptoms: symptomsZh,
    summary: (failures, warnings) =>
      failures + warnings === 0 ? '一切正常。' : `${failures} 项失败，${warnings} 项警告。`,
    broke: (said) => `检查本身出错了（${said}）。请先处理上面的失败项，再运行一次。`,

    config: {
      ok: (home) => `${home} 里的配置有效。`,
      mistaken: (mistakes) => `配置有误，请改正后再运行：\n${mistakes}`,
      exposed: (file) => `其他用户能读到 ${file} 里的密钥。请执行：chmod 600 ${file}`,
    },
    store: {
      ok: (file) => `${file} 完好。`,
      unopened: (file, said) =>
        `${file} 无法使用（${said}）。请确认当前用户有写权限；如果文件已损坏，请从备份恢复。`,
      shared: (url) => `${url} 可以连接，编码是 UTF8，表和队列都已建好。`,
      unreached: (said) => `${said} 请检查 config.yaml 里的 \`database\` 和它指向的服务器。`,
      unmoved: (file, command) =>
        `数据库里没有任务，而 ${file} 里有。要迁移它们，请先停止 SkillMoE，再运行：${command}`,
      full: (megabytes) => `磁盘只剩 ${megabytes} MB。请腾出空间，或调低 retentionDays。`,
    },
    sandbox: {
      ok: '程序在沙箱里运行。',
      off: '专家的程序以当前用户身份运行，没有隔离。要隔离，请删掉 sandbox: off。',
    },
    model: {
      ok: (model) => `${model}：回复和工具调用都正常。`,
      none: '还没有配置模型，只有快捷指令和命令型专家可用。请执行：skillmoe setup',
      denied: (model, said) =>
        `${model} 拒绝了请求（${said}）。请检查 apiKey、账户余额、模型名称和 baseUrl。`,
      limited: (model, said) =>
        `${model} 超出了频率或额度限制（${said}）。请稍后再试、提高额度，或再加一个模型。`,
      down: (model, said) =>
        `${model} 没有响应（${said}）。请检查 baseUrl（通常以 /v1 结尾）、网络，以及服务是否在运行。`,
      unfit: (model, said) => `${model} 没有给出可用的回复（${said}）。请检查模型名称，或换一个模型。`,
      noTools: (model) => `${model} 能回复，但没有调用工具。请换一个支持工具调用的模型。`,
      embeds: (model) => `${model}：向量接口正常。`,
      noEmbeddings: (model) => `${model} 没有返回向量。请检查 embeddings 的 baseUrl、apiKey 和 model。`,
    },
    gateway: {
      running: (url, pid) => `正在 ${url} 运行，进程号 ${pid}。`,
      connected: (platform) => `已连接 ${platform}。`,
      disconnected: (platform, said) =>
        `没有连上 ${platform}：${said} 如果 ${platform} 的各项检查都通过，请重启网关。`,
      edited: 'config.yaml 或 .env 在网关启动后改动过。请重启网关。',
      stale: (platform) => `网关启动时还没有配置 ${platform}。请重启网关。`,
      silent: (lock) => `有进程占着 ${lock}，但没有响应。如果它不是正在启动，请停掉它。`,
      stopped: '没有运行。启动命令：skillmoe start',
      unheard: '没有运行，机器人收不到任何消息。请执行：skillmoe start',
      order: '飞书后台只在网关运行时才允许保存「长连接」。',
      portTaken: (address) => `无法监听 ${address}。请停掉占用它的程序，或修改 server.port。`,
    },
    sockets: {
      alone: (platform) => `没有其他程序连着这个 ${platform} 应用。`,
      shared: (platform, open) =>
        `${platform} 应用有 ${open} 条连接。共用这个数据库的网关应各占一条，多出来的连接会分走事件。`,
      rivals: (platform, others) =>
        `${platform} 应用有 ${others} 条连接不属于这个网关。每个事件只发给一条连接，所以消息会无声无息地丢失。\n请停掉那个程序（可能在另一台机器上），或给它单独建一个应用。意外断开的连接在平台察觉之前也会被计入。`,
      evict: {
        feishu: '找不到它的话，请重置 App Secret，让它无法再次连接。',
        slack: '找不到它的话，请撤销应用级令牌，再生成一个新的。',
      },
      uncounted: (platform, said) =>
        `查不到 ${platform} 应用的连接数（${said}）。请先处理上面的失败项，再运行一次。`,
    },
    noAdmin: (platform) =>
      `${platform} 上还没有管理员，没人能审批。请把 skillmoe start 打印的配对码发给机器人，或设置 access.admins。`,
    experts: {
      ok: (ready) => `${ready} 位已启用的专家可以工作。`,
      noModel: (waiting) => `${waiting} 位专家需要模型。请执行：skillmoe setup`,
      lacks: (id, problem) => `${id}：${problem} 请补上，或执行：skillmoe expert deactivate ${id}`,
    },
    live: {
      ask: (platform, words) => `请在 ${platform} 里私聊机器人，发送：${words}`,
      askClick: '机器人已回复。请点击回复里的按钮。',
      card: '消息收到了。请点一下按钮。',
      button: '测试',
      ok: '消息、回复和按钮点击都已送达。',
      unconnected: (said) => `没能建立连接：${said} 请确认网络允许 WebSocket。`,
      unsent: (said) => `消息收到了，但回复被拒绝（${said}）。请检查应用的权限和可用范围。`,
      noMessage: {
        feishu:
          '没有收到消息。请在「事件配置」里选择与 feishu.mode 一致的订阅方式，添加 im.message.receive_v1，并发布版本。',
        slack:
          '没有收到消息。请订阅 message.im，在 App Home 里允许发消息，并让 Socket Mode 与 slack.mode 一致。',
      },
      rival: '请停掉使用同一应用的其他程序：每个事件只会发给其中一条连接。',
      stranger: '运行中的网关只接收有权使用机器人的人发来的消息。',
      noClick: {
        feishu:
          '测试消息收到了，按钮点击没有（飞书会提示 200340）。请在「回调配置」里添加 card.action.trigger，并发布版本。',
        slack: '测试消息收到了，按钮点击没有。请在应用设置里打开 Interactivity。',
      },
    },
  },
};
