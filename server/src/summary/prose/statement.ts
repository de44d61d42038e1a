import { collapseSpace, sentencesIn, wordsOf } from "../words.js";

/**
 * Makes a statement of what a model wrote about `source`: its whole sentences, cased and spaced as a
 * person would. It is empty when the model was stopped before it had finished one.
 */
export function toStatement(written: string, isFinished: boolean, source: string): string {
  // T5 learnt from news highlights, which are in lower case and have a space before each full stop.
  const spaced = collapseSpace(written)
    .replace(/ \.(?: (\p{Ll})|(?= |$))/gu, (_, first = "") => `.${first && ` ${first.toUpperCase()}`}`)
    .replace(/ (?=[,;:?!)])/g, "");
  const sentences = sentencesIn(restoreCapitals(spaced, source));
  // Even a full stop at the cut proves nothing: it may be the point of 2.5.
  if (!isFinished) sentences.pop();

  const kept: string[] = [];
  for (const sentence of sentences) {
    if (DANGLING_END.test(sentence) || !hasBalancedBrackets(sentence)) break;
    if (wordsOf([...kept, sentence].join(" ")).length > MOST_STATEMENT_WORDS) break;
    kept.push(capitalize(/[.?!]["'”’)]?$/.test(sentence) ? sentence : `${sentence}.`));
  }
  return kept.join(" ");
}

export const MOST_STATEMENT_WORDS = 50;
const DANGLING_END = /(?:[,;:-]|\b(?:a|an|the|and|or|but|of|than|vs|e\.g|i\.e))\.?$/;

function hasBalancedBrackets(sentence: string): boolean {
  return sentence.split("(").length <= sentence.split(")").length;
}

/** A word such as `mRNA` or `p53` keeps its small letter. */
function capitalize(sentence: string): string {
  return sentence.replace(/^[a-z](?=[a-z]*(?![\p{L}\d]))/u, (first) => first.toUpperCase());
}

/** Gives back its capitals to a name or an abbreviation that the source never writes without them. */
function restoreCapitals(text: string, source: string): string {
  const sourceWords = new Set(source.match(/[\p{L}\d]+/gu));
  // Only a capital in the middle of a sentence says something about the word.
  const names = source.match(/(?<=[\p{Ll},] \(?)[\p{L}\d]*\p{Lu}[\p{L}\d]+/gu) ?? [];
  const spellings = new Map(names.map((name) => [name.toLowerCase(), name]));
  return text.replace(/[\p{L}\d]{3,}/gu, (word) => (sourceWords.has(word) ? word : (spellings.get(word) ?? word)));
}
