import type { Mode } from "./candidate.js";
import type { TaggedWord } from "./salience/tagger.js";
import { fold, sentencesIn, wordsOf } from "./words.js";

/** The tagger knows a clinician's "please" from a patient's. Where it is unsure, the rules decide. */
export function chooseMode(text: string, words: TaggedWord[]): Mode {
  if (isToAPatient(text)) return "prose";
  const message = words.reduce((sum, { scores }) => sum + scores.message, 0) / words.length;
  if (Math.max(message, 1 - message) >= SURE_OF_MODE) return message > 0.5 ? "question" : "prose";
  return detectMode(text);
}

const SURE_OF_MODE = 0.8;

/**
 * Tells a question from prose. A question mark decides little: patients often leave it out, or only tell their
 * story, while an abstract or a note may hold one. So the voice of the text counts as much as what it asks.
 */
export function detectMode(text: string): Mode {
  if (MAIL_FIELD.test(text)) return "question";
  if (countDistinct(text, SECTION_LABEL) >= 2 || isToAPatient(text)) return "prose";

  const folded = fold(text);
  // A subject line runs on into the message with no stop and no capital.
  const sentences = sentencesIn(text.trim().replace(SUBJECT_LINE, "$&\n"));
  const asking = sentences.filter(asks);
  const endsByAsking = sentences.slice(-1).some(asks);
  const words = wordsOf(text).length;
  const isPersonal = (text.match(FIRST_PERSON)?.length ?? 0) >= words * PERSONAL_SHARE;
  const reportPhrases = countDistinct(folded, STUDY_PHRASE) + countDistinct(folded, CASE_PHRASE);

  if (reportPhrases >= 2) {
    // A clinician's question also reports a case, but comes to the point soon, and with a question mark.
    const marked = sentences.filter((sentence) => QUESTION_MARK.test(sentence));
    const isMostlyAsked =
      marked.length > 0 && (asking.length >= sentences.length / 2 || (isPersonal && reportPhrases < 3));
    return isMostlyAsked || (endsByAsking && marked.length > 0 && words < SHORT_WORDS) ? "question" : "prose";
  }
  // In a report of someone else's case, "please" gives an instruction.
  const onlyInstructs = !asking.some((sentence) => asks(sentence.replace(POLITENESS, "")));
  if (reportPhrases > 0 && !isPersonal && onlyInstructs) return "prose";
  if (asking.length === 0) return isPersonal && reportPhrases === 0 && OWN_STORY.test(folded) ? "question" : "prose";
  if (isPersonal || endsByAsking || asking.length >= sentences.length / 2) return "question";
  // A leaflet or a paper puts a question as its heading, and answers it with no one's case in mind.
  const isAnswered = asking.length === 1 && asking[0] === sentences[0] && sentences.length > 2 && !SOMEONE.test(folded);
  return words < SHORT_WORDS && !isAnswered ? "question" : "prose";
}

/** An answer to a patient asks nothing, and is about "your" results and never "my" own. */
function isToAPatient(text: string): boolean {
  const folded = fold(text).replace(/thank\w* (?:you )?(?:for your)?/g, "");
  const count = (pattern: RegExp): number => folded.match(pattern)?.length ?? 0;
  if (QUESTION_MARK.test(text) || MAIL_FIELD.test(text) || /\bmy\b/.test(folded)) return false;
  return count(/\byour\b/g) >= 2 && count(/\byour?\b/g) > 2 * count(FIRST_PERSON);
}

/** Whether a sentence puts a question or makes a request, with or without a question mark. */
export function asks(sentence: string): boolean {
  return putsAQuestion(sentence) || REQUEST.test(fold(sentence));
}

export function putsAQuestion(sentence: string): boolean {
  const folded = fold(sentence);
  return QUESTION_MARK.test(folded) || QUESTION_OPENING.test(folded);
}

function countDistinct(text: string, pattern: RegExp): number {
  return new Set(text.match(pattern)?.map((match) => match.trim().toLowerCase())).size;
}

function phrasePattern(phrases: string): RegExp {
  return new RegExp(String.raw`\b${anyOf(phrases)}\b`, "g");
}

function anyOf(phrases: string): string {
  return `(?:${phrases.trim().replace(/\s*\n\s*/g, "|")})`;
}

/** A text that speaks of "I" or "my" once in this many words is somebody's own story. */
const PERSONAL_SHARE = 1 / 70;
/** Abstracts and notes are longer than this; nearly all questions without an "I" are shorter. */
const SHORT_WORDS = 100;

const POLITENESS = /\b(?:please|kindly)\b/gi;
const MAIL_FIELD = /^MESSAGE:/m;
const SUBJECT_LINE = /^.{1,50}\r?\n/;
const SOMEONE = /\b(?:s?he|his|her|(?:this|the) patient|year[- ]old)\b/;
/** The numeral of "type I" and the letter of "i.e." are no pronouns. */
const FIRST_PERSON = /(?<!(?:type|phase|stage|grade|class|war) |[(/.-])\b(?:i|im|ive|my|me|myself)\b(?![.)/-]\S|\))/gi;
/** Clinicians write `?PE` for "possibly", and so a mark before a word asks nothing. */
const QUESTION_MARK = /(?<!^|\s)\?|\?(?!\w)/;

const SECTION_LABEL = new RegExp(
  String.raw`(?<=^|[.?] )[ \t•*-]{0,4}${anyOf(`
    background|objectives?|aims?|purpose|introduction|(?:materials and )?methods?|design|results?|conclusions?
    chief complaint|cc|(?:past |family |social )?(?:medical )?history(?: of present illness)?|hpi|pmh|review of systems
    (?:physical )?exam(?:ination)?|vitals|subjective|assessment(?: and plan)?|impression|findings|plan|a/p|[soap](?=:)
    hospital course|discharge (?:diagnosis|medications)`)}[ \t]*(?::|\r?$)`,
  "gim",
);

const STUDY_PHRASE = phrasePattern(String.raw`
  (?:this|the present|our) (?:study|trial|review|paper|analysis|findings|results|data)|to (?:assess|evaluate|investigate)
  we (?:studied|aimed|assessed|evaluated|examined|investigated|compared|analy[sz]ed|enrolled|conducted|report|reviewed)
  were (?:randomi[sz]ed|enrolled|included|assigned|recruited|compared|analy[sz]ed|assessed|measured|reviewed)
  p ?[<=>] ?0?\.\d+|n ?= ?\d+|95% ci|odds ratio|significantly|respectively|retrospective|prospective|cohort|participants`);

const CASE_PHRASE = phrasePattern(String.raw`
  presents|presented (?:with|to)|denies|endorses|(?:patient|pt|she|he) reports|on exam(?:ination)?|was admitted
  was discharged|unremarkable|follow[- ]up in|we will|will (?:start|continue|order|obtain)|for (?:referring|seeing)
  year[- ]old (?:man|woman|gentleman|lady)|the patient|s?he will|we discussed|i will|(?:want|like) (?:him|her) to
  i (?:have |also )?(?:saw|reviewed|examined|advised|recommend(?:ed)?|discussed|explained|prescribed|ordered|referred)`);

const AUXILIARY = "(?:am|is|are|was|were|do|does|did|has|have|can|could|may|should|will|would)";
const QUESTION_OPENING = new RegExp(
  String.raw`^\W*(?:(?:and|but|so|also|hi|hello)\W+)?${anyOf(String.raw`
    what|what'?s|how|why|(?:where|when|which|who) (?:${AUXILIARY}|to|on)|is|are|does|can|could(?! not)
    ${AUXILIARY} (?:i|you|we|they|he|she|it|there|this|my|any\w*)|any|define|explain`)}\b`,
);

const REQUEST = new RegExp(
  String.raw`\b${anyOf(String.raw`
    please|pls|plz|kindly|thanks?(?! to)|(?:like|need|wants?|wanted|wish|love) to (?:know|find|ask|learn)|wondering
    (?:i|we)(?: really| also| just)? (?:need|want|wonder|would like)|(?:i|we)'d like|^(?:need|want|looking)|looking for
    (?:can|could|would|do) you|(?:can|should|do) i|tell me|send me|help me|let me know|my question|info|how to
    any (?:information|advice|help|ideas?|suggestions?)|is there|and would like to|wanna know|^information (?:on|about)|^(?:dose|dosage) of
    (?:i|we) (?:don'?t|do not|didn'?t) know|(?:^|i am |i.?m )not sure|look(?:ed)? (?:it |that )?up|question (?:is|was|about|on)|wondered
    what (?:would|should|can|is the|are the)`)}\b`,
);

const OWN_STORY = new RegExp(
  String.raw`\b${anyOf(String.raw`
    i(?: am|'?m|'?ve| ha(?:ve|d|s)| was| suffer| take| took| feel| get| got| can'?t| cannot| do| need)
    my \w+`)}\b`,
);
