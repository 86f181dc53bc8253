import * as v from 'valibot';
import { InputError } from './errors';
import { handInFromJson, handInToJson } from './homework/handIn';
import { lessonFromJson, lessonToJson } from './lessons/lessonFile';
import type { RuleFile } from './rules/ruleFile';
import { ruleFileFromJson } from './storage/ruleFile';
import { scenarioFromJson } from './storage/scenarioFile';
import { anyObject, read } from './storage/schema';
import { scenarioToJson } from './storage/toJson';

/** The kinds of document that files and links carry, by the envelope's "anonscope" value. */
const FORMATS = {
  scenario: { fromJson: scenarioFromJson, toJson: scenarioToJson },
  lesson: { fromJson: lessonFromJson, toJson: lessonToJson },
  scheme: { fromJson: ruleFileFromJson, toJson: (file: RuleFile) => file },
  'hand-in': { fromJson: handInFromJson, toJson: handInToJson },
};

export type DocumentKind = keyof typeof FORMATS;
export type Contents = { [Kind in DocumentKind]: ReturnType<(typeof FORMATS)[Kind]['fromJson']> };
export type StoredDocument<Kind extends DocumentKind = DocumentKind> = {
  [K in Kind]: { kind: K; content: Contents[K] };
}[Kind];

const formats: {
  [Kind in DocumentKind]: {
    fromJson(value: unknown): Contents[Kind];
    toJson(content: Contents[Kind]): object;
  };
} = FORMATS;

export function documentToJson<Kind extends DocumentKind>(stored: StoredDocument<Kind>): object {
  return formats[stored.kind].toJson(stored.content);
}

export function documentFromJson(value: unknown): StoredDocument {
  const kind = read(v.string(), read(anyObject, value, 'The document').anonscope, '"anonscope"');
  if (isKind(kind)) return readAs(kind, value);
  throw new InputError(
    `This anonscope cannot open a document of the kind ${JSON.stringify(kind)}. If a newer one made it, update anonscope.`,
  );
}

function isKind(word: string): word is DocumentKind {
  return Object.hasOwn(FORMATS, word);
}

function readAs<Kind extends DocumentKind>(kind: Kind, value: unknown): StoredDocument<Kind> {
  return { kind, content: formats[kind].fromJson(value) };
}
