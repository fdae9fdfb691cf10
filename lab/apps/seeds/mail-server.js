// An in-memory IMAP server and an SMTP sink for Roundcube. Run it in the folder where their packages are installed.
// It tells their addresses over HTTP, on the port given as its argument.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';

const require = createRequire(`${process.cwd()}/`);
const hoodiecrow = require('hoodiecrow-imap');
const { SMTPServer } = require('smtp-server');
const { account, articles, people } = JSON.parse(readFileSync(new URL('content.json', import.meta.url), 'utf8'));

const messages = articles.map(({ title, text }, index) => {
  const sender = people[index % people.length];
  const date = new Date(Date.UTC(2025, 2, index + 1, 9));
  const headers = [
    `From: ${sender} <${sender.split(' ')[0]}@example.com>`,
    `To: ${account.email}`,
    `Subject: ${title}`,
    `Date: ${date.toUTCString()}`,
  ];
  return { raw: [...headers, '', text, '', sender].join('\r\n'), flags: index % 3 ? ['\\Seen'] : [] };
});

const imap = hoodiecrow({
  plugins: ['ID', 'NAMESPACE', 'LITERALPLUS', 'UNSELECT'],
  users: { [account.name]: { password: account.password } },
  storage: {
    INBOX: { messages: messages.slice(5) },
    '': {
      separator: '/',
      folders: { Archive: { messages: messages.slice(0, 5) }, Drafts: {}, Sent: {}, Junk: {}, Trash: {} },
    },
  },
});
const smtp = new SMTPServer({
  authOptional: true,
  disabledCommands: ['STARTTLS'],
  disableReverseLookup: true,
  onData: (stream, _session, done) => stream.on('end', done).resume(),
});

async function listen({ server }) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${server.address().port}`;
}

const addresses = JSON.stringify({ IMAP_HOST: await listen(imap), SMTP_HOST: await listen(smtp) });
createServer((_request, response) => response.end(addresses)).listen(Number(process.argv[2]), '127.0.0.1');
