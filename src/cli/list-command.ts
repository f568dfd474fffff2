import { UsageError } from '../usage-error.js';
import type { ScanFlags } from './scan-command.js';

export async function runList(_source: string, _targets: string[], _flags: ScanFlags): Promise<number> {
  throw new UsageError('--list is not available yet.');
}
