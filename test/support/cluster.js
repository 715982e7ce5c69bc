// Several processes of the built product on one PostgreSQL database, each with a home of its own.

import { Installation, open } from './gateway.js';
import { rowsOf } from './postgres.js';
import { newDatabase } from './store.js';
import { until } from './until.js';

export class Cluster {
  members = [];

  /** `admin` is an admin, and everyone else in the workspace may use it. */
  static async on(platforms, { config = {}, packs, database = newDatabase() } = {}) {
    const all = await Promise.all([platforms].flat().map(open));
    const access = {
      admins: all.map((platform) => `${platform.name}:${platform.person('admin')}`),
      allow: all.map((platform) => `${platform.name}:${platform.organisation}`),
    };

    const cluster = Object.assign(new Cluster(), { platforms: all, database });
    cluster.config = { database, access, language: 'en', ...config };
    if (packs) await new Installation(cluster.config).install(packs);
    return cluster;
  }

  /** Only a gateway has the platforms' keys. */
  async add(role, config = {}, env = {}) {
    const platforms = role === 'worker' ? [] : this.platforms;
    const settings = Object.assign({}, this.config, ...platforms.map((each) => each.config), config);
    const member = Object.assign(new Installation(settings, env), { role, platforms });

    this.members.push(member);
    await member.start();
    return member;
  }

  /** Resolves once each process has read what every other offers. */
  async acquainted() {
    const oldest = async () => (await this.column('select min(seen_at) from crew'))[0];
    await until(async () => (await this.column('select id from crew')).length >= this.members.length);

    const joined = Date.now();
    await until(async () => (await oldest()) > joined);
  }

  async column(query, ...values) {
    return (await rowsOf(this.database, query, values)).map((row) => Object.values(row)[0]);
  }

  get output() {
    return this.members.map(({ role, output }) => `--- ${role}\n${output}`).join('\n');
  }
}
