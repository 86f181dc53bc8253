import { SaxesParser } from 'saxes';
import { lineAt } from '../text';
import type { GraphCollector } from './graphCollector';

export type XmlAttributes = Record<string, string | undefined>;

/** Tags come without their namespace prefix. */
export interface XmlHandlers {
  open(tag: string, attributes: XmlAttributes): void;
  /** `text` is the element's own, without that of elements inside it. */
  close(tag: string, text: string): void;
}

/** Streams through a document, keeping the collector's line up to date. */
export function parseXml(xml: string, graph: GraphCollector, handlers: XmlHandlers): void {
  const parser = new SaxesParser();
  const localName = (name: string) => name.slice(name.indexOf(':') + 1);
  // The parser allows nothing before the declaration, but pasted text often starts with a newline.
  const start = xml.indexOf('<');
  const linesBefore = lineAt(xml, start) - 1;
  let text = '';
  const outerTexts: string[] = [];
  const addText = (more: string) => {
    text += more;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name, attributes }) => {
    graph.at = linesBefore + parser.line;
    outerTexts.push(text);
    text = '';
    handlers.open(localName(name), attributes);
  });
  parser.on('closetag', ({ name }) => {
    handlers.close(localName(name), text);
    // Dropping the indentation keeps a long list's text from growing.
    text = outerTexts.pop()?.trim() ?? '';
  });
  parser.on('error', ({ message }) => {
    // Node aliases hold control characters, which many exporters write as they are.
    if (/disallowed character\.|malformed character entity/.test(message)) return;
    graph.at = linesBefore + parser.line;
    throw graph.error(`the XML is broken or cut off: ${message.replace(/^\d+:\d+: /, '')}`);
  });
  parser.write(xml.slice(start)).close();
}
