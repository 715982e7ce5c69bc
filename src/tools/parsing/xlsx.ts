import readWorkbook from 'read-excel-file/node';

const DAY_MS = 86_400_000;

/** A time of day is stored as a moment of the day before Excel's calendar begins. */
const FIRST_DAY = Date.UTC(1899, 11, 30) + DAY_MS;

export async function xlsxText(bytes: Uint8Array): Promise<string> {
  const sheets = await readWorkbook(Buffer.from(bytes)).catch(() => {
    throw new Error('it is a damaged Excel file');
  });

  return sheets
    .map(({ sheet, data }) => {
      const rows = data.map((row) => row.map((cell) => quoted(cellText(cell))).join(','));
      return `[Sheet: ${sheet}]\n${rows.join('\n') || '[No cells]'}`;
    })
    .join('\n\n');
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return dateText(cell);

  // Excel shows 15 digits, which hides the noise in a sum such as 0.1 + 0.2.
  if (typeof cell === 'number' && !Number.isInteger(cell)) return String(Number(cell.toPrecision(15)));
  return String(cell ?? '');
}

function dateText(date: Date): string {
  const moment = Math.round(date.getTime() / 1000) * 1000;
  if (Number.isNaN(moment)) return '#DATE!';

  const [day = '', time = ''] = new Date(moment).toISOString().split(/[T.]/);
  if (moment < FIRST_DAY) return time;
  return moment % DAY_MS === 0 ? day : `${day} ${time}`;
}

function quoted(text: string): string {
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
