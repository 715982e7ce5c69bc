// What is said about coding agents.

export const en = { agent: {} };

export const zh: typeof en = { agent: {} };
