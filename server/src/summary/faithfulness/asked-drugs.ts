import type { SummaryLexicon } from "../words.js";
import type { Request } from "./requests.js";
import { type Cue, cue, reachedBy, type Sentence, type Token } from "./scope.js";

/** Finds a question that leaves out a drug that was asked about, and names in its place one that was only mentioned. */
export class AskedDrugCheck {
  private readonly asked: Map<string, string>;
  private readonly mentioned: Map<string, string>;

  constructor(
    private readonly lexicon: SummaryLexicon,
    text: Sentence[],
    requests: Request[],
  ) {
    const tokens = text.flatMap((sentence) => sentence.tokens);
    this.mentioned = this.drugsIn(tokens);
    this.asked = this.drugsIn(requests.flatMap((request) => request.tokens));
    // "Is it safe?" names no drug. It means one that is new, and none that the writer sets aside.
    const reached = (cues: Cue[]): Token[] => text.flatMap((sentence) => [...reachedBy(cues, sentence)]);
    const aside = this.drugsIn(reached(ASIDES));
    for (const likely of [this.drugsIn(reached(IN_FOCUS)), this.mentioned]) {
      if (this.asked.size > 0) break;
      this.asked = new Map([...likely].filter(([drug]) => !aside.has(drug)));
    }
  }

  faultOf(summary: Sentence[]): string | undefined {
    const named = this.drugsIn(summary.flatMap((sentence) => sentence.tokens));
    const lost = [...this.asked].find(([drug]) => !named.has(drug));
    const added = [...named].find(([drug]) => this.mentioned.has(drug) && !this.asked.has(drug));
    if (lost && added) return `Asks about ${added[1]}, where the text asks about ${lost[1]}.`;
    const intruder = this.asked.size > 1 && summary.flatMap(({ tokens }) => this.joinedToAsked(tokens))[0];
    return intruder ? `Puts ${intruder} into a choice that the text makes between other drugs.` : undefined;
  }

  /** The drugs that nobody asked about, and that an `and` or an `or` sets beside one that was. */
  private joinedToAsked(tokens: Token[]): string[] {
    return tokens.flatMap(({ word }, index) => {
      const pair =
        /^(?:and|or)$/.test(word) && index > 0 ? [tokens[index - 1], ...tokens.slice(index + 1, index + 2)] : [];
      const drugs = [...this.drugsIn(pair)];
      const others = drugs.filter(([drug]) => !this.asked.has(drug));
      return drugs.length === 2 && others.length === 1 ? [others[0][1]] : [];
    });
  }

  /** Each drug's name as written, under its generic name. */
  private drugsIn(tokens: Token[]): Map<string, string> {
    const words = tokens.filter(({ isContent }) => isContent).map(({ word }) => word.replace(/'s$/, ""));
    return new Map(
      words.filter((word) => this.lexicon.isDrug(word)).map((word) => [this.lexicon.genericName?.(word) ?? word, word]),
    );
  }
}

const IN_FOCUS = [
  cue("clause", "^subject"),
  cue(
    "list",
    `(?:wants?|like|going) (?:me |him |her )?(?:on|to (?:give|put|start|try|add|do|take
    switch)(?: me| him| her)?(?: on| to)?)
    (?:just|recently|now|been|was) (?:started|prescribed|given|put)(?: me| him| her)?(?: on)?|next step is|added
    suggested`,
  ),
];
const ASIDES = [
  cue(
    "list",
    `also (?:take|takes|taking|on)|other (?:meds|medications?|medicines?|drugs|tablets|pills)(?: are| is)?
    allergic to|(?:switched|changed|moved|swapped)(?: me| him| her)? from|used to (?:take|be on)|(?:do|does) not take|finished`,
  ),
  cue(
    "subject",
    `(?:does|did|do) (?:nothing|zero|not (?:work|help|touch|do))
    (?:is|has|was) not (?:working|helping|helped|worked|doing)`,
  ),
];
