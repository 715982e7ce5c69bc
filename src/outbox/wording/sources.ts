// Where packs come from, and why one could not be had.

export const en = {};

export const zh: typeof en = {};
