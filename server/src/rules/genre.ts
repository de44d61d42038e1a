import { type Gathered, type ProseBlock, type RuleContext, shared } from "./rule.js";
import { headingsIn } from "./sections.js";

/**
 * Journals ask for `µg` and for each abbreviation to be defined, and a ward asks for neither. A report of research
 * shows two kinds of sign, and where it also looks like a patient's record, a paper's headings.
 */
export function genreOf(blocks: Gathered<GenreFacts>[]): Genre {
  const signs = blocks.slice(0, BLOCKS_READ).reduce((all, { facts }) => all | facts.genreSigns(), 0);
  if (signs & RECORD && !(signs & PAPER_HEADING)) return "record";
  const ofResearch = signs & ~RECORD;
  return ofResearch & (ofResearch - 1) ? "research" : "other";
}

export type Genre = "research" | "record" | "other";

export interface GenreFacts {
  genreSigns(): number;
}

export function genreFacts(block: ProseBlock, context: RuleContext): GenreFacts {
  return { genreSigns: () => signsIn(block, context) };
}

/** About the length of a paper. */
const BLOCKS_READ = 12;

/** One bit for each kind of sign. */
const signsIn = shared((block: ProseBlock, context): number => {
  let signs = RECORD_SIGN.test(block.text) ? RECORD : 0;
  if (headingsIn(block, context).some(({ role }) => role === "abstract" || role === "methods")) signs |= PAPER_HEADING;
  for (const [index, sign] of RESEARCH_SIGNS.entries()) if (sign.test(block.text)) signs |= 4 << index;
  return signs;
});

const RECORD = 1;
const PAPER_HEADING = 2;

const RECORD_SIGN =
  /^[ \t]{0,8}(?:dear |(?:chief|presenting) complaint|history of present|discharge (?:summary|medic|diagnos)|(?:(?:assessment and )?plan|(?:current )?medications?|allergies|impression|hpi|pmh|dob|mrn)(?::| ?$))/im;

const RESEARCH_SIGNS = [
  /\b(?:[Pp]atients|[Pp]articipants|[Ss]ubjects|volunteers|mice|rats|cells)\b/,
  /\b(?:randomi[sz]ed|randomly|placebo|cohort|retrospective|prospective|in vi(?:tro|vo)|significantly)/,
  /\b(?:[Tt]his|[Oo]ur|present) (?:study|trial|review)\b|\b[Ww]e (?:enrolled|recruited|studied|compared|analy[sz]ed|measured|investigated|evaluated|assessed|examined)\b/,
  /\b[Pp] ?[<=>] ?0?[.·]\d|% (?:CI|confidence)|\b[Nn] ?= ?\d/,
  /\bet al\b|\[\d{1,3}[\],–-]/,
];
