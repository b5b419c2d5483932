// A mail server in this process.
import { SMTPServer } from "smtp-server";

export const refusal = (responseCode) => Object.assign(new Error("no"), { responseCode });

/** `onRecipient` and `onMail` may return a `refusal`. `offered` has every message that arrived, `taken` those accepted. */
export async function startSmtp(options = {}) {
  const smtp = { offered: [], taken: [], onRecipient: (_) => undefined, onMail: (_) => undefined };
  const sockets = new Set();
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 50,
    ...options,
    onRcptTo: async ({ address }, _session, done) => done(await smtp.onRecipient(address)),
    async onData(stream, { envelope }, done) {
      const chunks = await stream.toArray().catch(() => undefined);
      if (!chunks) return;
      const raw = Buffer.concat(chunks).toString();
      const head = raw.split("\r\n\r\n")[0].replace(/\r\n(?=\s)/g, "");
      const mail = { to: envelope.rcptTo.map(({ address }) => address), head, body: raw.replace(/^.*?\r\n\r\n/s, "") };
      smtp.offered.push(mail);
      const error = await smtp.onMail(mail);
      if (!error) smtp.taken.push(mail);
      done(error);
    },
  });
  server.on("error", () => undefined);
  server.server.on("connection", (socket) => sockets.add(socket));
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  return Object.assign(smtp, {
    env: { SMTP_URL: `smtp://127.0.0.1:${server.server.address().port}`, SMTP_FROM: "Guanjia <bot@example.com>" },
    close: () => new Promise((done) => server.close(done)),
    hangUp: () => [...sockets].map((socket) => socket.destroy()),
  });
}
