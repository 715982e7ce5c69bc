// What Linux says of a process.

import { readFileSync } from 'node:fs';

const TICK_MS = 10;

function megabytes(pid, field) {
  const [, kilobytes] = new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
  return Number(kilobytes) / 1024;
}

export const residentMb = ({ pid }) => megabytes(pid, 'VmRSS');
export const peakMb = ({ pid }) => megabytes(pid, 'VmHWM');

/** Of all its threads, and of the children that have ended. */
export function cpuMs({ pid }) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * TICK_MS, 0);
}

/** With the children that are still running, as a database server's are. */
export function familyCpuMs({ pid }) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return children.reduce((sum, child) => sum + cpuMs({ pid: child }), cpuMs({ pid }));
}
