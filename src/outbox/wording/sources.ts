// Where packs come from, and why one could not be had.

export const en = {
  source: {
    notArchive: (name: string) =>
      `${name} is not a zip, tar or tar.gz archive. Pack it again as one of those.`,
    damaged: (name: string, entry?: string) =>
      `${name} is damaged or cut off${entry ? ` at \`${entry}\`` : ''}. Download it or pack it again.`,
    encrypted: (name: string, entry: string) =>
      `\`${entry}\` in ${name} is encrypted. Pack it again without a password.`,
    oddCompression: (name: string, entry: string) =>
      `\`${entry}\` in ${name} is compressed in an unsupported way. Pack it again as an ordinary zip (Deflate).`,
    escapes: (name: string, entry: string) =>
      `${name} was refused: \`${entry}\` would land outside its folder. Pack it again with relative paths.`,
    linkEscapes: (name: string, entry: string) =>
      `${name} was refused: the link \`${entry}\` points outside its folder. Put a copy of the file in its place.`,
    clash: (name: string, entry: string) =>
      `\`${entry}\` in ${name} is both a file and a folder. Rename one.`,
    badName: (name: string, entry: string) =>
      `The name \`${entry}\` in ${name} is too long, or cannot be a file's. Rename it.`,
    tooLarge: (name: string, megabytes: number) =>
      `${name} goes past the ${megabytes} MB that one source may unpack to. Split it, or move its large files out.`,
    tooMany: (name: string, entries: number) =>
      `${name} goes past the ${entries} entries that one source may hold. Split it.`,
    tooDeep: (name: string, entry: string, depth: number) =>
      `\`${entry}\` in ${name} is more than ${depth} levels deep. Move it higher.`,
    tooDense: (name: string, ratio: number) =>
      `${name} unpacks to more than ${ratio} times its size, as an archive bomb does. If you trust it, unpack it and install the folder.`,
    tooNested: (name: string, levels: number) =>
      `${name} is nested past the limit of ${levels} archives, one inside another. Unpack the inner ones first.`,
    notUnpacked: (name: string, cause: string) =>
      `${name} could not be unpacked: ${cause}. Check the file, and the server's free space.`,

    badAddress:
      'That address cannot be used. Give a path, an https, ssh or file URL, `git@HOST:PATH` or `skillhub:SLUG`.',
    noPath: (path: string) =>
      `There is no file or folder ${path} on the server. Check the path, or give a URL or \`skillhub:SLUG\`.`,
    uploadNotKept: 'It was installed from an uploaded file. Send the new file to update it.',
    unreachable: (host: string, cause: string) =>
      `Nothing could be fetched from ${host} (${cause}). Check the address and the server's network, then try again.`,
    status: (url: string, status: number) =>
      `${url} answered HTTP ${status}. ${status >= 429 ? 'Try again later.' : 'Check the address, and whether it needs a login.'}`,
    notPublic: (from: string, to: string) =>
      `${from} leads to an address that is not on the public internet (${to}), so it was not fetched. If you trust it, download the file and install that.`,
    badRedirect: (url: string) =>
      `${url} keeps redirecting, or leaves the web. Give the file's direct address.`,
    downloadTooLarge: (host: string, megabytes: number) =>
      `The download from ${host} is larger than ${megabytes} MB. Put it on the server and give its path.`,
    webPage: (url: string) =>
      `${url} is a web page, not a pack. Give the direct link to an archive or a raw Markdown file; for a repository, put \`git+\` before its address.`,
    notPack: (url: string) =>
      `${url} is not a zip, tar, tar.gz or Markdown file. Give the direct link to one.`,
    plainHttp: (host: string) =>
      `It came from ${host} over plain http, so it could have been changed on the way. Use https if you can.`,

    noGit: 'git is not installed on the server. Install it, or give the URL of an archive.',
    noRepository: (origin: string) =>
      `There is no repository at ${origin}, or it is private. Check the address, and the server's access to it.`,
    noRef: (origin: string) =>
      `${origin} names a branch, tag, commit or path that the repository does not have. Check it; a commit needs its full id.`,
    gitFailed: (origin: string, cause: string) =>
      `${origin} could not be cloned (${cause}). Check the address, and the server's access to it.`,
    tooSlow: (origin: string, seconds: number) =>
      `${origin} was not cloned within ${seconds} seconds. Try again, or clone it yourself and give the folder.`,
    commit: (origin: string, commit: string) => `It came from ${origin} at commit ${commit}.`,

    badSlug: (slug: string) => `\`${slug}\` is not a SkillHub slug. A slug is letters, digits and hyphens.`,
    unknownSlug: (slug: string, hub: string) =>
      `SkillHub (${hub}) has no pack or skill \`${slug}\`. Copy the slug from the address of its page.`,
    tooManyChildren: (slug: string, most: number) =>
      `\`${slug}\` names more than ${most} child skills. Install those that you need one by one.`,
    missingChild: (slug: string, why: string) => `Its child skill \`${slug}\` is missing. ${why}`,
    notOnHub: 'SkillHub does not have it.',
  },
};

export const zh: typeof en = {
  source: {
    notArchive: (name) => `${name} 不是 zip、tar 或 tar.gz 压缩包。请用其中一种格式重新打包。`,
    damaged: (name, entry) =>
      `${name} ${entry ? `在 \`${entry}\` 处` : ''}已损坏或不完整。请重新下载或打包。`,
    encrypted: (name, entry) => `${name} 里的 \`${entry}\` 已加密。请去掉密码重新打包。`,
    oddCompression: (name, entry) =>
      `${name} 里的 \`${entry}\` 用了不支持的压缩方式。请重新打成普通 zip（Deflate）。`,
    escapes: (name, entry) => `已拒绝 ${name}：\`${entry}\` 会写到目录之外。请用相对路径重新打包。`,
    linkEscapes: (name, entry) => `已拒绝 ${name}：链接 \`${entry}\` 指向目录之外。请换成文件的副本。`,
    clash: (name, entry) => `${name} 里的 \`${entry}\` 既是文件又是目录。请给其中一个改名。`,
    badName: (name, entry) => `${name} 里的名称 \`${entry}\` 太长，或不能用作文件名。请改名。`,
    tooLarge: (name, megabytes) =>
      `${name} 超出了单个来源解压后 ${megabytes} MB 的上限。请拆分，或移走大文件。`,
    tooMany: (name, entries) => `${name} 超出了单个来源 ${entries} 个条目的上限。请拆分。`,
    tooDeep: (name, entry, depth) => `${name} 里的 \`${entry}\` 超过了 ${depth} 层目录。请把它移到上层。`,
    tooDense: (name, ratio) =>
      `${name} 解压后超过原大小的 ${ratio} 倍，像是压缩炸弹。如果信任它，请自行解压后安装目录。`,
    tooNested: (name, levels) => `${name} 超出了压缩包嵌套 ${levels} 层的上限。请先解开内层的压缩包。`,
    notUnpacked: (name, cause) => `无法解压 ${name}：${cause}。请检查文件和服务器的剩余空间。`,

    badAddress: '这个地址无法使用。请提供路径，https、ssh 或 file 地址，`git@HOST:PATH` 或 `skillhub:SLUG`。',
    noPath: (path) => `服务器上没有 ${path} 这个文件或目录。请检查路径，或改用网址、\`skillhub:SLUG\`。`,
    uploadNotKept: '它是从上传的文件安装的。要更新，请发送新文件。',
    unreachable: (host, cause) => `无法从 ${host} 下载（${cause}）。请检查地址和服务器的网络后重试。`,
    status: (url, status) =>
      `${url} 返回了 HTTP ${status}。${status >= 429 ? '请稍后重试。' : '请检查地址，以及是否需要登录。'}`,
    notPublic: (from, to) =>
      `${from} 指向非公网地址（${to}），因此没有下载。如果信任它，请自行下载后安装该文件。`,
    badRedirect: (url) => `${url} 不断重定向，或跳到了网页以外的地址。请提供文件的直接地址。`,
    downloadTooLarge: (host, megabytes) =>
      `来自 ${host} 的下载超过了 ${megabytes} MB。请把它放到服务器上，再提供路径。`,
    webPage: (url) =>
      `${url} 是网页，不是专家包。请提供压缩包或 Markdown 原文件的直链；如果是仓库，请在地址前加 \`git+\`。`,
    notPack: (url) => `${url} 不是 zip、tar、tar.gz 或 Markdown 文件。请提供这类文件的直链。`,
    plainHttp: (host) => `它经未加密的 http 从 ${host} 获取，途中可能被篡改。请尽量改用 https。`,

    noGit: '服务器上没有安装 git。请先安装，或改用压缩包的网址。',
    noRepository: (origin) => `仓库 ${origin} 不存在，或是私有的。请检查地址和服务器的访问权限。`,
    noRef: (origin) => `仓库里没有 ${origin} 所指的分支、标签、提交或路径。请核对；提交须写完整 id。`,
    gitFailed: (origin, cause) => `无法克隆 ${origin}（${cause}）。请检查地址和服务器的访问权限。`,
    tooSlow: (origin, seconds) => `${origin} 未能在 ${seconds} 秒内克隆完。请重试，或自行克隆后提供目录。`,
    commit: (origin, commit) => `它来自 ${origin} 的提交 ${commit}。`,

    badSlug: (slug) => `\`${slug}\` 不是有效的 SkillHub slug。slug 由字母、数字和连字符组成。`,
    unknownSlug: (slug, hub) =>
      `SkillHub（${hub}）上没有专家包或技能 \`${slug}\`。请从它的页面地址里复制 slug。`,
    tooManyChildren: (slug, most) => `\`${slug}\` 的子技能超过了 ${most} 个。请逐个安装需要的技能。`,
    missingChild: (slug, why) => `缺少子技能 \`${slug}\`。${why}`,
    notOnHub: 'SkillHub 上没有它。',
  },
};
