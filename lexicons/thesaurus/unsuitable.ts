import { cuss } from "cuss";
import { readWrittenLines } from "./written-groups.js";
import type { Member, Synset } from "./wordnet.js";

/** Says which of WordNet's meanings and words a thesaurus for medical prose must do without. */
export class Unsuitable {
  private readonly withheld = new Set(readWrittenLines("withheld.txt").flatMap((line) => line.split(" ")));
  private readonly drugs = new Set<Synset>();

  constructor(private readonly synsets: Map<string, Synset>) {
    for (const id of DRUG_ROOTS) this.addDrugs(id);
  }

  /** A word in this meaning neither gets synonyms nor is one. */
  isMeaning(synset: Synset, member: Member): boolean {
    return (
      !COMMON_WORD.test(member.word) ||
      FUNCTION_WORDS.has(member.word) ||
      this.drugs.has(synset) ||
      (synset.topic === QUANTITIES && member.count === 0) ||
      synset.pointers.some(
        ({ symbol, target, member: only = member }) =>
          (symbol === ";u" && only === member && target !== INTENSIFIER) || (symbol === "&" && NUMERALS.has(target)),
      ) ||
      OFFENSIVE_DEFINITION.test(synset.definition)
    );
  }

  /** A word that may have synonyms, but is offered as none. */
  isToOffer(word: string): boolean {
    return this.withheld.has(word) || (Object.hasOwn(cuss, word) && cuss[word] > 0);
  }

  private addDrugs(id: string): void {
    const synset = this.synsets.get(id)!;
    this.drugs.add(synset);
    for (const { symbol, target } of synset.pointers) if (symbol.startsWith("~")) this.addDrugs(target);
  }
}

/** No name, phrase or figure, and nothing so short that it is mostly an abbreviation. */
const COMMON_WORD = /^(?:go|do|[a-z]{3,}|[a-z]{2,}-[a-z]{2,})$/;
/** WordNet has no function words, and would read `can` as a tin and `might` as power. */
const FUNCTION_WORDS = new Set(
  "are can has may might must nay non not one out then there while who why will".split(" "),
);
const OFFENSIVE_DEFINITION =
  /\b(?:offensive (?:term|name|word)|derogatory|disparaging|pejorative|slur|slang|(?:vulgar|obscene|informal) (?:term|word)|street name|sexual intercourse)/;

// Ids and topics of WordNet 3.1.
const DRUG_ROOTS = ["n03252323"];
const INTENSIFIER = "n06332047";
const NUMERALS = new Set(["a02191250", "a02207704"]);
const QUANTITIES = 23;
