import { QUESTION_TYPES } from "./question-types.js";
import type { Request } from "./requests.js";
import { anyOf, type Sentence } from "./scope.js";

/** Finds a question of a type that its text does not raise, such as a cause where the text asks about a dose. */
export class UnaskedCheck {
  private readonly whole: string;
  private readonly requested: string;
  /** The requests, each with the sentence before it, which "Is that true?" refers to. */
  private readonly context: string;
  /** Whether the text leaves it to its reader to work out what is wanted, as "please advise" does. */
  private readonly isOpen: boolean;
  /** Whether it says just what it wants, in a form that is known here. */
  private readonly isDefinite: boolean;

  constructor(text: Sentence[], requests: Request[]) {
    this.whole = text.map((sentence) => sentence.text).join("\n");
    this.requested = requests.map(({ sentence }) => sentence).join("\n");
    const isRequest = (sentence?: Sentence): boolean => requests.some((request) => request.sentence === sentence?.text);
    const near = text.filter((sentence, index) => index === 0 || isRequest(sentence) || isRequest(text[index + 1]));
    this.context = near.map((sentence) => sentence.text).join("\n");
    const isTyped = ({ text }: Request): boolean =>
      DEFINITE_REQUEST.test(text) || QUESTION_TYPES.some(({ asked }) => asked.test(text));
    this.isOpen = requests.length === 0 || OPEN_REQUEST.test(this.requested);
    this.isDefinite = !this.isOpen && requests.some(isTyped);
  }

  faultOf(summary: Sentence[]): string | undefined {
    const question = summary.map(({ text }) => text).join(" ");
    const granted = this.grantedBy(question);
    if (granted) return `Asks ${granted}, where the text asks whether.`;
    const types = QUESTION_TYPES.filter(({ asked }) => asked.test(question));
    const isRequested = types.some(({ raised }) => raised.test(this.requested));
    const unasked = types.find(({ asked, raised, ground }) => {
      if (asked.test(this.whole)) return false;
      if (ground === "implied") return !this.isOpen && !isRequested && (this.isDefinite || !raised.test(this.whole));
      if (this.isDefinite && !isRequested) return !raised.test(ground === "text" ? this.context : this.requested);
      return !raised.test(ground === "text" || this.isOpen ? this.whole : this.context);
    });
    return unasked && `Asks about ${unasked.name}, which the text does not.`;
  }

  /** "How can I pass it on?" takes for granted what "Can I pass it on?" asks. */
  private grantedBy(question: string): string | undefined {
    for (const [, adverb, verb] of question.matchAll(/\b(how|where|when) (?:can|do|should) (?:i|we) ([a-z]+)/g)) {
      const asksWhether = anyOf(
        `(?<!(?:how|where|when|what|which) (?:\\w+ ){0,2})(?:can|could|should|do) (?:i|we) ${verb}`,
      );
      if (asksWhether.test(this.whole) && !anyOf(`${adverb} (?:can|could|do|should|would|to)`).test(this.whole))
        return adverb;
    }
    return undefined;
  }
}

const DEFINITE_REQUEST = anyOf(String.raw`(?:can|could|may|should|do|does|must) (?:i|s?he|we
  my \w+) (?:still |safely |need to |have to )?(?:take|use|drink|eat|drive|fly|go|give|stop|start|restart|switch|try
  get|have|keep|change|swim|travel)
  (?:is|are) (?:\w+ ){1,3}(?:safe|ok|okay|alright)|too much|how (?:much|many|often)|when (?:can|should|do)
  where (?:can|do)
  (?:you|please) (?:also )?(?:send|order|refer|book|sign|fill|write|move|put|call|renew|prescribe|print|fax|check
  change|schedule|cancel)|appointment|letter|forms?|referral|prescription|visit`);
const OPEN_REQUEST =
  anyOf(String.raw`help(?: me| us)?(?=\W*$| with| please| in| to)|advi[sc]e|suggest\w*|info\w*|thoughts|ideas?|guid\w+
  opinion|input|(?:know|learn|more|me) about|know more|details?|what (?:\w+ ){1,3}(?:do|think)|what now`);
