// `/console/files`: results on their way to the browser, and attachments on their way from it.

import { basename } from 'node:path';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { MEGABYTE } from '../../contracts/units.ts';
import { putBlob } from '../../store/blobs.ts';
import type { Db } from '../../store/schema.ts';
import { limitBody } from '../body.ts';

const LONGEST_NAME_BYTES = 255;

export function fileRoutes(db: Db, megabytes: number): Hono {
  const tooLarge = () =>
    Response.json({ error: `The file is over ${megabytes} MB. See limits.fileMegabytes.` }, { status: 413 });

  return (
    new Hono()
      // Never under its own type, since an expert's HTML would then run as the console.
      .get('/:hash', async (c) => {
        const stored = db.selectFrom('blobs').select('bytes').where('hash', '=', c.req.param('hash'));
        const blob = await stored.executeTakeFirst();
        if (!blob) throw new HTTPException(404, { message: 'That file is no longer kept.' });

        return c.body(new Uint8Array(blob.bytes), 200, { 'content-type': 'application/octet-stream' });
      })

      // One that no task takes is swept away in time.
      .post('/', limitBody(megabytes * MEGABYTE, tooLarge), async (c) => {
        const name = basename(c.req.query('name') ?? '');
        if (/^\.*$|\p{Cc}/u.test(name) || Buffer.byteLength(name) > LONGEST_NAME_BYTES)
          throw new HTTPException(400, { message: 'The file needs a plain name of at most 255 bytes.' });

        const bytes = new Uint8Array(await c.req.arrayBuffer());
        return c.json({ name, hash: await putBlob(db, bytes) });
      })
  );
}
