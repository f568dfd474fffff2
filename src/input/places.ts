/** Where a site, or its folder, holds its card. */
export const CURRENT_PLACE = '.well-known/agent-card.json';
export const LEGACY_PLACE = '.well-known/agent.json';
