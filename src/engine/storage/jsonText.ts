import { isObject } from '../files/json';

/** JSON for people to read and compare: an object's parts get a line each, and a list just one. */
export function jsonText(value: unknown, indent = ''): string {
  if (!isObject(value)) return JSON.stringify(value);
  const inner = `${indent}  `;
  const lines = Object.entries(value)
    .filter(([, part]) => part !== undefined)
    .map(([key, part]) => `${inner}${JSON.stringify(key)}: ${jsonText(part, inner)}`);
  return lines.length === 0 ? '{}' : `{\n${lines.join(',\n')}\n${indent}}`;
}
