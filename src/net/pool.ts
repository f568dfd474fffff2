import type { Socket } from 'node:net';

/** A send is never retried, so it must not meet a connection that the server is about to drop. */
const LONGEST_IDLE_MS = 1000;

/** A connection that no request has, and whether it can carry one by the time that is known. */
interface Idle {
  ready: Promise<Socket | undefined>;
  /** Ends the watch on it. */
  wake?: () => void;
}

/**
 * The connections to one peer that no request is using. Node's own `Agent` cannot open one ahead, and hands one out
 * again before it could have seen the server close it.
 */
export class Pool {
  /** The last one used comes first. Those opened ahead follow in their order, as a server with one worker accepts them. */
  #idle: Idle[] = [];
  #isReusing = true;

  constructor(private readonly open: () => Promise<Socket>) {}

  get hasIdle(): boolean {
    return this.#idle.length > 0;
  }

  async take(): Promise<Socket> {
    for (let idle = this.#idle.shift(); idle; idle = this.#idle.shift()) {
      const socket = await idle.ready;
      idle.wake?.();
      if (socket?.writable) return socket;
    }
    return this.open();
  }

  /** A request got no answer, perhaps because its connection had been used. So that no retry fails for that, each is new. */
  stopReusing(): void {
    this.#isReusing = false;
    for (const { ready } of this.#idle.splice(0)) void ready.then((socket) => socket?.destroy());
  }

  giveBack(socket: Socket): void {
    if (!this.#isReusing) return void socket.destroy();
    // The second turn comes after a read, which shows an end or stray bytes that followed the answer.
    const idle: Idle = { ready: new Promise((resolve) => setImmediate(() => setImmediate(resolve, socket))) };
    idle.wake = watch(socket);
    this.#idle.unshift(idle);
  }

  openAhead(): void {
    const idle: Idle = {
      ready: this.open().then(
        (socket) => ((idle.wake = watch(socket)), socket),
        // The failure comes again, if a request needs the connection.
        () => undefined,
      ),
    };
    this.#idle.push(idle);
  }
}

/** Closes an idle connection that speaks unasked or gets too old, until the returned function is called. */
function watch(socket: Socket): () => void {
  const close = () => socket.destroy();
  const timer = setTimeout(close, LONGEST_IDLE_MS).unref();
  const stop = () => {
    clearTimeout(timer);
    socket.off('data', close).off('close', stop);
  };
  socket.on('data', close).on('close', stop);
  return stop;
}
