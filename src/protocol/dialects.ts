import type { Binding } from '../card/interfaces.js';
import type { Version } from '../card/versions.js';
import { GRPC_1, GRPC_03 } from './grpc.js';
import { JSON_RPC_1, JSON_RPC_03 } from './json-rpc.js';
import { REST_1, REST_03 } from './rest.js';
import type { Dialect } from './types.js';

export const DIALECTS: Dialect[] = [JSON_RPC_1, JSON_RPC_03, REST_1, REST_03, GRPC_1, GRPC_03];

/** Every version before 1.0 is called as 0.3: no current client can send a 0.1 message. */
export function dialectFor(binding: Binding | undefined, version: Version | undefined): Dialect | undefined {
  const wire = version?.startsWith('0') ? '0.3' : version;
  return DIALECTS.find((dialect) => dialect.binding === binding && dialect.version === wire);
}
