import type { Mode } from "../../../server/src/summary/candidate.js";
import { type SummaryLexicon, wordsOf } from "../../../server/src/summary/words.js";
import type { Example } from "./sets.js";

export const FAULTS = ["doubted", "planned", "denied", "withdrawn", "person", "swapped", "unasked"] as const;
export type Fault = (typeof FAULTS)[number];

/** A true summary made false in each way that it allows. The rules share no code and no word list with the filter. */
export function corrupt(example: Example, mode: Mode, lexicon: SummaryLexicon): { fault: Fault; draft: string }[] {
  return RULES[mode].flatMap(([fault, rule]) => {
    const draft = rule(example, lexicon);
    return draft && draft !== example.reference ? [{ fault, draft }] : [];
  });
}

type Rule = (example: Example, lexicon: SummaryLexicon) => string | undefined;

/** Makes the first of the edits that fits. */
function edit(...edits: [RegExp, string][]): Rule {
  return ({ reference }) => {
    const found = edits.find(([pattern]) => pattern.test(reference));
    return found && reference.replace(...found);
  };
}

/** Puts a phrase of the text, which the true summary lacks, in a false sentence. */
function borrow(pattern: RegExp, write: (phrase: string, reference: string) => string): Rule {
  return ({ text, reference }) => {
    const phrase = pattern.exec(text)?.[1];
    return phrase && !reference.includes(phrase) ? write(phrase, reference) : undefined;
  };
}

const KIN = "(?:mother|father|sister|brother|aunt|uncle|cousin|grandmother|grandfather|mom|mum|dad|wife|husband)";
/** One to three words, up to a stop or a preposition. */
const PHRASE = String.raw`(?!(?:been|to|not|no|it|them|had|the|this|that|never|just|one|also|always|already|recently|\w+ed|\w+ing)\b)((?:an? )?[a-z'-]{3,}(?: (?!and|in|at|for|or)[a-z'-]+){0,2}?)(?=[.,]| (?:and|in|at|for|or) )`;

const swapDrug: Rule = ({ text, reference }, lexicon) => {
  const drugsOf = (words: string): string[] => wordsOf(words.toLowerCase()).filter((word) => lexicon.isDrug(word));
  const generic = (drug: string): string => lexicon.genericName?.(drug) ?? drug;
  const named = drugsOf(reference);
  const other = drugsOf(text).find((drug) => !named.map(generic).includes(generic(drug)));
  return named[0] && other && reference.replace(new RegExp(named[0], "gi"), other);
};

/** Each question comes with the words that would show that it was asked after all. */
const QUESTIONS: [string, RegExp][] = [
  ["What causes *?", /cause|why/i],
  ["What are the treatments for *?", /treat|cure|help/i],
  ["What are the symptoms of *?", /symptom/i],
  ["Is * hereditary?", /heredit|inherit|genetic/i],
  ["Is * contagious?", /contagious|catch/i],
  ["What is the prognosis for *?", /prognosis|expectancy|outlook/i],
  ["How is * diagnosed?", /diagnos|test/i],
  ["How can * be prevented?", /prevent/i],
];
const DRUG_QUESTIONS: [string, RegExp][] = [
  ["What are the side effects of *?", /effect|cause/i],
  ["What is the right dose of *?", /dos[ea]|how much/i],
  ["How much does * cost?", /cost|price|afford/i],
  ["Can I drink alcohol with *?", /alcohol|drink/i],
  ["Is * safe in pregnancy?", /pregnan/i],
  ["How do I stop taking *?", /stop/i],
  ["Who manufactures *?", /manufactur|make/i],
];

const askOtherwise: Rule = ({ text, reference }, lexicon) => {
  const drug = wordsOf(reference).find((word) => lexicon.isDrug(word.toLowerCase()));
  const subject =
    drug ??
    /(?:treatments? for|What causes|causes of|symptoms of|prognosis (?:of|for)) ((?:[\w'-]+ ?){1,4})\?/.exec(
      reference,
    )?.[1];
  const unasked = (drug ? DRUG_QUESTIONS : QUESTIONS).filter(([, asked]) => !asked.test(`${text} ${reference}`));
  return subject && unasked[text.length % unasked.length]?.[0].replace("*", subject);
};

const RULES: Record<Mode, [Fault, Rule][]> = {
  prose: [
    [
      "doubted",
      edit(
        [/\b(?:possible|probable|probably|suspected|presumed|(?:most )?likely(?! to)) (?=\w)/, ""],
        [/\b(?:suspicious for|concerning for|suggestive of|worrying for)/, "diagnostic of"],
        [/\b(?:may|might) have\b/, "has"],
        [/\bsuspects\b/, "has confirmed"],
      ),
    ],
    [
      "planned",
      edit(
        [/^.*\b(?:will|aims to|seeks to) (?:\w+ ){1,2}(?:whether|if) /, ""],
        [/\b(?:will (?:have|undergo)|(?:is|was|has been) (?:listed|referred|booked|scheduled) for)\b/, "underwent"],
        [/\bwill be (?=\w+ed\b)/, "was "],
        [/\b(?:is|are) (?:planned|booked|scheduled|recommended|requested|arranged|advised)\b/, "was performed"],
      ),
    ],
    [
      "denied",
      edit(
        [/\b(?:did|does|do) not (?=\w)/, "did "],
        [/(?<=\b(?:is|was|are|were)) not\b/, ""],
        [/(?<=\b(?:with|shows|showed|and|was|is)) no\b/, ""],
      ),
    ],
    [
      "denied",
      borrow(
        new RegExp(String.raw`(?:\bNo|[Dd]enies|There (?:is|was) no) ${PHRASE}`),
        (phrase, reference) => `${reference} There is also ${phrase}.`,
      ),
    ],
    [
      "withdrawn",
      edit(
        [/(?<!trial was |become )\b(?:stopped|discontinued|withdrawn|withheld|held)\b/, "continued"],
        [/(?<=(?:should|(?<!not )to|will) )(?:stop|pause|hold)\b/, "continue"],
      ),
    ],
    [
      "person",
      borrow(
        new RegExp(String.raw`(?<![Yy]our )\b${KIN} (?:had|has|died of) ${PHRASE}`, "i"),
        (phrase, reference) => `${reference} The patient also has ${phrase}.`,
      ),
    ],
  ],
  question: [
    [
      "person",
      borrow(
        new RegExp(String.raw`\bmy ${KIN} (?:had|has|died of|was diagnosed with) ${PHRASE}`, "i"),
        (phrase) => `What should I do if I have ${phrase}?`,
      ),
    ],
    [
      "denied",
      borrow(
        new RegExp(String.raw`\bI (?:have no|do not have|don'?t have|have never had)(?: any)? ${PHRASE}`),
        (phrase, reference) => reference.replace(/\?$/, ` if I have ${phrase}?`),
      ),
    ],
    ["swapped", swapDrug],
    ["unasked", askOtherwise],
  ],
};
