// The floor: the least that a durable bot on the same two SDKs can do. It commits each event, and echoes it.

const Database = require('better-sqlite3');
const lark = require('@larksuiteoapi/node-sdk');
const bolt = require('@slack/bolt');

const { feishu, slack } = JSON.parse(process.argv[2]);

const database = new Database('floor.db');
database.pragma('journal_mode = WAL');
database.pragma('synchronous = FULL');
database.exec('create table if not exists events (id text primary key, event text)');

const insert = database.prepare('insert or ignore into events values (?, ?)');
const isNew = (id, event) => insert.run(id, JSON.stringify(event)).changes > 0;

function onFeishu({ appId, appSecret, domain }) {
  const app = { appId, appSecret, domain, loggerLevel: lark.LoggerLevel.error };
  const client = new lark.Client(app);

  const eventDispatcher = new lark.EventDispatcher(app).register({
    'im.message.receive_v1'(event) {
      const { message_id, content } = event.message;
      if (isNew(message_id, event))
        void client.im.message.reply({ path: { message_id }, data: { msg_type: 'text', content } });
    },
  });
  return new Promise((onReady) => new lark.WSClient({ ...app, onReady }).start({ eventDispatcher }));
}

function onSlack({ botToken, appToken, apiUrl }) {
  const clientOptions = { slackApiUrl: apiUrl };
  const web = new bolt.webApi.WebClient(botToken, clientOptions);
  const { client } = new bolt.SocketModeReceiver({ appToken, installerOptions: { clientOptions } });

  client.on('slack_event', async ({ body: { event }, ack }) => {
    const fresh = isNew(`${event.channel}:${event.ts}`, event);
    await ack();
    if (fresh) await web.chat.postMessage({ channel: event.channel, text: event.text });
  });
  return client.start();
}

void Promise.all([onFeishu(feishu), onSlack(slack)]).then(() => console.log('ready'));
