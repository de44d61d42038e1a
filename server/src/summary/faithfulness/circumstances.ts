import { personOf } from "./kin.js";
import { EVENTS } from "./matters.js";
import { NewWords } from "./new-words.js";
import { QUESTION_TYPES } from "./question-types.js";
import { cue, reachedBy, type Sentence } from "./scope.js";

/**
 * Finds a circumstance that a question takes for granted and of which its text has no word, as in "for a person
 * with a blood clot". What is asked about is left alone, since a summary may rightly put that in medical terms.
 */
export class CircumstanceCheck {
  private readonly openings: Set<string>;
  private readonly newWords: NewWords;

  constructor(text: Sentence[]) {
    this.openings = new Set(text.flatMap(({ tokens }) => tokens.map(({ root }) => root.slice(0, SHARED_LETTERS))));
    this.newWords = new NewWords(text.map((sentence) => sentence.text).join("\n"));
  }

  faultOf(summary: Sentence[]): string | undefined {
    for (const sentence of summary) {
      // One word is enough to make a bite of an encounter, or an operation of a scan.
      const event = [...reachedBy(EVENTS, sentence)].find(({ word }) => !this.newWords.allows(word));
      if (event) return `Adds "${event.word}", which the text does not have.`;
      for (const each of CIRCUMSTANCES) {
        const tokens = [...reachedBy([each], sentence)].filter(({ word }) => !personOf(word));
        const phrase = tokens.map(({ word }) => word).join(" ");
        if (phrase === "" || tokens.some(({ root }) => this.openings.has(root.slice(0, SHARED_LETTERS)))) continue;
        if (!QUESTION_TYPES.some(({ asked }) => asked.test(phrase)))
          return `Adds "${phrase}", which the text does not have.`;
      }
    }
    return undefined;
  }
}

/** Few enough that a misspelled word still meets the right one. */
const SHARED_LETTERS = 3;

const CIRCUMSTANCES = [
  cue("phrase", "not cause"),
  cue("phrase", "(?:person|people|someone|patients?|child|children|baby|man|woman) with|if i have"),
];
