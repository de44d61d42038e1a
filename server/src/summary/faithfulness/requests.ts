import { anyOf, type Sentence, type Token } from "./scope.js";

/** The stretches of a message that ask for something: from the words that open a request to its sentence's end. */
export function readRequests(text: Sentence[]): Request[] {
  return text.flatMap(({ text: sentence, tokens }) => {
    const start = OPENING.exec(sentence)?.index ?? (/\?\W*$/.test(sentence) ? 0 : undefined);
    if (start === undefined) return [];
    return [{ text: sentence.slice(start), tokens: tokens.filter((token) => token.start >= start), sentence }];
  });
}

export interface Request {
  text: string;
  tokens: Token[];
  /** The whole sentence that it ends. */
  sentence: string;
}

const AUXILIARY = "(?:can|could|should|shall|would|will|may|do|does|did|is|are|am|was|has|have|must)";
const OPENING = anyOf(String.raw`(?<=^|[,:;-] ?|\b(?:and|so|but|or|also) )(?:what|what's|whats|how|why|where|which one
  who(?= \w+s\b| can| do| should)|(?:when|which) ${AUXILIARY}|any(?= \w+))
  ^${AUXILIARY}(?! not| been| had| \w+ed\b)|(?<!\b(?:i|it|s?he|we|they|that|this|so|nor) )${AUXILIARY} (?:i|you|u|we
  s?he|they|there|it(?! \w+ed\b))
  (?:can|could|should|will|would|does) (?:this|that|these|my)|(?:what|how|why|where) ${AUXILIARY}
  how (?:long|much|many|often|soon|to)
  please|pls|plz|kindly|wonder(?:ing|ed)?|(?:want|wanted|like|love|need|wish) to (?:know|ask|find|learn|understand
  get)|would like|i'd like
  (?:i|we) (?:\w+ )?(?:need|want)|(?:^|also |s?he )needs?|request(?:ing)?|looking for|searching for|tell me
  let me know|advi[sc]e|questions?|inquir\w+|enquir\w+|curious|interested in|information|info
  not sure (?:if|whether|what|how)`);
