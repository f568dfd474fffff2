import type { Command } from 'commander';

export function defineServeCommand(command: Command, exit: (code: number) => void): void {
  command.description('not available yet').action(() => exit(2));
}
