// What reading a pack guessed or left out.

export const en = {};

export const zh: typeof en = {};
