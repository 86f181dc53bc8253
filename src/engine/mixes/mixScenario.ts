export type MixScenario = Record<string, never>;

export const DEFAULT_MIX: MixScenario = {};
