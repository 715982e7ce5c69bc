// The loopback site. Every company, place and study on it is invented. A search finds a page by its keyword.

export const PAGES = {
  '/kestrel/pricing': {
    keyword: 'Kestrel',
    title: 'Kestrel Cloud pricing',
    paragraphs: [
      'The Starter plan costs $19 per month and includes 50 GB of storage.',
      'The Team plan costs $79 per month and includes 500 GB of storage and 10 seats. Paying for a year in advance takes 20% off either plan.',
      'Outbound traffic is billed at $0.085 per GB. Both plans come with an uptime commitment of 99.9%, and either can be cancelled at the end of the billing period.',
    ],
  },
  '/kestrel/plans': { movedTo: '/kestrel/pricing' },
  '/kestrel/annual-report': {
    keyword: 'Kestrel',
    title: 'Kestrel Cloud annual report 2024',
    paragraphs: [
      'Kestrel Cloud reports on a year of steady growth.',
      'Revenue was $48,260,000 in 2024, against $39,400,000 in 2023. The company ended the year with 12,480 customers and 312 employees. Annual churn was 4.7%.',
      'Growth in Europe was slower than we had planned, and we expect it to remain modest until our second data centre opens. We won’t raise prices for existing customers before 2026.',
    ],
  },
  '/kestrel/status': { status: 503, title: '503 Service Unavailable', paragraphs: ['Try again later.'] },
  '/kestrel/api/incidents': { json: { error: { code: 'rate_limited', message: 'Too many requests' } } },
  '/wrendb/release-notes': {
    keyword: 'WrenDB',
    title: 'WrenDB 3.2.1 release notes',
    paragraphs: [
      'WrenDB 3.2.1 was released on 14 March 2025.',
      'Write throughput rose from 18,400 to 23,900 operations per second in our benchmark, and the median commit now takes 1,250 microseconds.',
      'The legacy replication protocol is deprecated and will be removed in version 4.0. Online backups are not safe on network file systems, and should be written to a local disk first.',
    ],
  },
  '/papers/standing-desks': {
    keyword: 'standing desks',
    title: 'Standing desks and back pain: a randomised trial',
    paragraphs: [
      'We followed 1,204 office workers for 26 weeks.',
      'Back pain was reported by 31.4% of those with a standing desk and by 38.9% of the control group. We found no measurable effect on productivity.',
      'The benefit was small, and may not last beyond the period that we studied. Published in 2023 as doi:10.5555/desk.2023.0417.',
    ],
  },
  '/qinghe/annual': {
    keyword: '青禾',
    title: '青禾能源 2024 年年度报告摘要',
    paragraphs: [
      '青禾能源发布 2024 年年度报告。',
      '报告期内，公司实现营业收入 36.82 亿元，同比增长 14.6%；净利润 41,350 万元；研发投入 2.95 亿元。截至年末，共有员工 5,218 人。',
      '管理层表示，海外业务仍处于投入期，短期内不会贡献利润。公司将继续控制资本开支，优先保障储能产线的交付。',
    ],
  },
  '/qinghe/quarterly': { status: 403, title: '403 Forbidden', paragraphs: ['请登录后查看。'] },
  '/yunfan/pricing': {
    keyword: '云帆',
    title: '云帆网盘价格说明',
    paragraphs: [
      '云帆网盘个人版每月 18 元，含 2 TB 空间。',
      '团队版每人每月 45 元，5 人起购，含 10 TB 共享空间。按年付费可享八折优惠。',
      '已删除的文件在回收站保留 30 天，逾期无法恢复。团队版暂不支持私有化部署。',
    ],
  },
  '/yunfan/changelog': { title: '404 Not Found', paragraphs: ['404 Not Found. 页面不存在。'] },
  '/linjiang/subsidy': {
    keyword: '以旧换新',
    title: '临江市家电以旧换新实施细则',
    paragraphs: [
      '本细则自 2025 年 3 月 1 日起施行，有效期至 2025 年 12 月 31 日。',
      '购买一级能效家电的，按成交价的 20% 给予补贴；二级能效的，按 15% 给予补贴。每件补贴不超过 2000 元。',
      '每位消费者每类产品限补贴一件。补贴资金用完即止，不再另行通知。',
    ],
  },
  '/market/chargers': {
    keyword: '充电桩',
    title: '2024 年公共充电桩市场简报',
    paragraphs: [
      '截至 2024 年底，全省公共充电桩共 286,400 台。',
      '其中星驰充电占 31.2%，绿道电桩占 24.5%，其余运营商的份额未单独披露。',
      '简报认为，县域市场的利用率仍然偏低，行业尚未实现整体盈利。',
    ],
  },
};
