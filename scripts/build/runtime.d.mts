export function copyRuntime(target: string, dist: string): void;
export const RUNTIME_TARGETS: string[];
export const HOST_TARGET: string;
