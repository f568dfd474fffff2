import type { WireVersion } from '../../card/traits.js';
import type { Notification } from '../../evidence.js';
import type { Validator } from '../../json/faults.js';
import { jsonOrNothing } from '../../json/parse.js';
import { latch } from '../../latch.js';
import { LIMITS } from '../../limits.js';
import type { Delivery } from '../../net/webhook.js';
import { JSON_RPC_1, JSON_RPC_03 } from '../../protocol/json-rpc.js';
import { readReply } from '../../protocol/read-reply.js';
import { isRunning } from '../../protocol/reply.js';
import type { Dialect, PushConfig } from '../../protocol/types.js';

/** Of all that reaches the webhook, what is meant for one registration: it has one of its secrets, or names its task. */
export class Inbox {
  readonly notifications: Notification[] = [];
  readonly first = latch();
  /** The notification that the task has ended, or waits. */
  readonly last = latch();
  #taskId: string | undefined;
  /** A notification may come before the answer that names the task. */
  readonly #early: Delivery[] = [];

  private constructor(
    private readonly config: PushConfig,
    private readonly dialect: Dialect,
    private readonly validate: Validator,
  ) {}

  /** A notification is written alike on every binding: as an event of a JSON-RPC stream, with no envelope. */
  static async open(config: PushConfig, version: WireVersion): Promise<Inbox> {
    const dialect = { ...{ '0.3': JSON_RPC_03, '1.0': JSON_RPC_1 }[version], resultPointer: '' };
    return new Inbox(config, dialect, (await dialect.payload.loadValidator()).validate);
  }

  expect(taskId: string): void {
    this.#taskId = taskId;
    for (const delivery of this.#early.splice(0)) this.take(delivery);
  }

  take(delivery: Delivery): void {
    const { token, credentials } = this.config;
    const isSigned = hasHeaderWith(delivery, token) || hasHeaderWith(delivery, credentials);
    if (isSigned || (this.#taskId && delivery.body?.includes(JSON.stringify(this.#taskId)))) this.#read(delivery);
    else if (!this.#taskId) keep(this.#early, delivery);
  }

  #read(delivery: Delivery): void {
    const { headers, body } = delivery;
    const result = jsonOrNothing(body ?? '');
    const faults = result === undefined ? [{ code: 'not-json' } as const] : [];
    const outcome = body === undefined ? undefined : readReply(this.dialect, this.validate, { result, faults });
    const reply = outcome?.kind === 'reply' ? outcome.reply : undefined;
    keep(this.notifications, {
      hasToken: hasHeaderWith(delivery, this.config.token),
      hasCredentials: /^bearer +(.*)/i.exec(headers.authorization ?? '')?.[1] === this.config.credentials,
      taskId: reply?.taskId,
      isUnreadable: outcome?.kind === 'unreadable',
      fault: outcome?.faults[0],
    });
    this.first.open();
    if (!reply || (reply.state && !isRunning(reply.state))) this.last.open();
  }
}

function keep<Item>(latest: Item[], item: Item): void {
  if (latest.push(item) > LIMITS.notificationsKept) latest.shift();
}

/** The SDKs differ on the name of the token's header, and 1.0 gives it none. */
function hasHeaderWith({ headers }: Delivery, secret: string): boolean {
  return Object.values(headers).some((value) => value?.includes(secret));
}
