// Imported before anything else, so it uses no syntax that an old Node would choke on.

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

if (major < 20 || (major === 20 && minor < 19)) {
  console.error(
    `SkillMoE needs Node 20.19 or later, and this is Node ${process.versions.node}. ` +
      'Install a current one from https://nodejs.org and try again.',
  );
  process.exit(1);
}
