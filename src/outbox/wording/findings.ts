// What admission finds in a pack.

export const en = {
  finding: {
    asks: (permissions: string) => `It asks for ${permissions}.`,
    runs: (command: string) => `It runs \`${command}\` on the server.`,
    missingFile: (path: string) => `expert.yaml names \`${path}\`, which is not in the pack.`,
    unknownTool: (tool: string) => `It names the tool \`${tool}\`, which this gateway does not have.`,
    noExamples: 'It has no examples, so routing to it will mostly need a model.',
  },
};

export const zh: typeof en = {
  finding: {
    asks: (permissions) => `它申请了权限 ${permissions}。`,
    runs: (command) => `它会在服务器上运行 \`${command}\`。`,
    missingFile: (path) => `expert.yaml 用到了 \`${path}\`，但包里没有这个文件。`,
    unknownTool: (tool) => `它用到了工具 \`${tool}\`，本网关没有这个工具。`,
    noExamples: '它没有示例，多数请求要靠模型才能分给它。',
  },
};
