import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Documents as version 1 of each format stored them. Never rewrite these: add new ones. */
export const samplePath = (name) => fileURLToPath(new URL(`samples/${name}`, import.meta.url));
export const sampleText = (name) => readFileSync(samplePath(name), 'utf8').trim();
export const sampleJson = (name) => JSON.parse(sampleText(name));
