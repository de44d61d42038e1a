import { anyOf, type Sentence } from "./scope.js";

/** Finds a summary that calls something safe, where the text tells nothing of its harms. */
export class SafetyCheck {
  private readonly isTold: boolean;

  constructor(text: Sentence[]) {
    this.isTold = text.some((sentence) => HARMS.test(sentence.text));
  }

  faultOf(summary: Sentence[]): string | undefined {
    const claim = summary.map(({ text }) => SAFE.exec(text)?.[0]).find(Boolean);
    return claim && !this.isTold ? `Says "${claim}", which the text does not.` : undefined;
  }
}

const SAFE = anyOf("safe|safely|safer|well.tolerated|harmless");
const HARMS = anyOf(
  String.raw`safe|safely|safer|safety (?:\w+ )?(?:was|were)|tolera\w+|harm\w*|adverse|side.effects?|toxicit\w+`,
);
