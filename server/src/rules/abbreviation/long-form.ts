/**
 * Where in `phrase` the long form of `short` starts, if the phrase ends with one. As in Schwartz and Hearst (PSB 2003),
 * the letters must occur in order, and the first must start a word. They take the first match from the right. Here, as
 * in Ab3P (Sohn and others, BMC Bioinformatics 2008), the plainest match wins, and a far-fetched one is none.
 */
export function matchLongForm(short: string, phrase: string): { start: number; isStrained: boolean } | undefined {
  const letters = lettersOf(short);
  if (!letters) return undefined;
  const words = lastWords(phrase, letters.length + MOST_SKIPPED_WORDS);
  const skipped = [0];
  for (const { word, index } of words) {
    skipped.push(skipped.at(-1)! + (isSlight(word) || phrase[index - 1] === "-" ? SLIGHT_WORD : WHOLE_WORD));
  }

  // Each match places the letters from this one to the last. The end of the phrase stands for no letter.
  let matches: Match[] = [{ word: words.length, at: 0, strain: 0 }];
  const folded = words.map(({ word }) => word.toLowerCase());
  for (let index = letters.length - 1; index >= 0 && matches.length > 0; index--) {
    const later = matches.sort((first, second) => first.strain - second.strain).slice(0, MOST_MATCHES);
    const letter = letters[index];
    // A number may be spelled out or stand elsewhere, as in "36-item Short Form (SF-36)".
    matches = index > 0 && /\d/.test(letter) ? later.map((match) => ({ ...match, strain: match.strain + INNER })) : [];
    for (const [word, text] of folded.entries()) {
      for (let at = text.indexOf(letter); at >= 0 && (at === 0 || index > 0); at = text.indexOf(letter, at + 1)) {
        let strain = Infinity;
        for (const next of later) {
          if (next.word === word && next.at > at) strain = Math.min(strain, next.strain + INNER);
          if (next.word <= word) continue;
          const between = skipped[next.word] - skipped[word + 1];
          strain = Math.min(strain, next.strain + between + (next.at > 0 ? WHOLE_WORD + INNER : 0));
        }
        if (strain <= mostStrain(letters)) matches.push({ word, at, strain });
      }
    }
  }
  const best = matches
    .filter(({ word }) => !STOP_WORDS.has(folded[word]) || /^\p{Lu}/u.test(words[word].word))
    .sort((first, second) => first.strain - second.strain || second.word - first.word)[0];
  return best && { start: words[best.word].index, isStrained: best.strain >= letters.length * INNER };
}

export const STOP_WORDS = new Set("a an and as at by for from in into of on or per s the to with".split(" "));

interface Match {
  word: number;
  at: number;
  strain: number;
}

// Ab3P's order of trust: initials alone, then letters inside a word or a skipped "of", then a skipped word.
const INNER = 1;
const SLIGHT_WORD = 1;
const WHOLE_WORD = 3;

/** Every letter but the first may be an inner one, and one word may be skipped besides. One letter matches too easily. */
function mostStrain({ length }: string): number {
  return length === 1 ? 0 : (length - 1) * INNER + WHOLE_WORD;
}

const MOST_SKIPPED_WORDS = 6;
/** Bounds the work where one letter fills the phrase. */
const MOST_MATCHES = 24;
const WORD_BEFORE = /(?<=(\p{L}+|\d+)([^\p{L}\d]*))/uy;

function lastWords(phrase: string, most: number): { word: string; index: number }[] {
  const words = [];
  for (let index = phrase.length, match; words.length < most; words.push({ word: match[1], index })) {
    WORD_BEFORE.lastIndex = index;
    if (!(match = WORD_BEFORE.exec(phrase))) break;
    index -= match[1].length + match[2].length;
  }
  return words.reverse();
}

function lettersOf(short: string): string {
  return short
    .replace(/(?<=[A-Z\d])s$/, "")
    .replace(/[^\p{L}\d]/gu, "")
    .toLowerCase();
}

function isSlight(word: string): boolean {
  return word.length === 1 || STOP_WORDS.has(word) || /^\d/.test(word);
}
