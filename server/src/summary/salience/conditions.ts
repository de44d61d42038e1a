import { isNegation } from "../../lexicon/negations.js";
import { anyOf } from "../faithfulness/scope.js";
import { fold, wordsOf } from "../words.js";

/**
 * The illnesses that a clause names and neither denies nor queries, known by the form of their names. The tagger learnt to find a
 * new diagnosis, and passes over the old one that explains it.
 */
export function conditionsIn(clause: string): string[] {
  const folded = fold(clause);
  return [...folded.matchAll(CONDITION), ...clause.matchAll(TOLD_ACRONYM)]
    .filter(({ index }) => !wordsOf(folded.slice(0, index)).some(isNegation) && !QUERIED.test(folded.slice(0, index)))
    .map(([name]) => name);
}

const CONDITION = new RegExp(
  anyOf(String.raw`(?!(?:dia|pro)gnosis|[se]y?mpathy|diploma|aroma)[a-z]{3,}(?:itis|osis|iasis|oma|a?emia|penia|pathy|phrenia
    plegia|lepsy|trophy|exia|uria|algia|plasia|cardia)
    [\w'-]+ (?:disease|syndrome|disorder|cancer|failure|palsy|deficiency|fibrillation|hypertension)
    diabetes|asthma|dementia|lupus|stroke|bipolar|(?<=diagnosed (?:with|as) (?:an? )?)[\w'-]+
    (?<=(?:told|said|says) (?:\w+ )?(?:i|s?he|we) ha(?:ve|s|d) (?:an? )?)(?!to |an? )[\w'-]+`),
  "g",
);
/** A report's request may query what the report then rules out, and a first guess may be wrong. */
const QUERIED =
  /\?|\b(?:query|r\/o|rule out|exclude|suspect\w*|possibl\w+|concern|risk of|if|whether|presumed|(?:triaged|treated) as)\b/;
/** Patients pass on the letters that they were given: "the doctor said PCOS". */
const TOLD_ACRONYM = /(?<=\b(?:said|says|have|has|had|with|it'?s|is) )[A-Z]{3,5}\b/g;
