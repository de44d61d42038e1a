import type { Mode } from "../candidate.js";
import { PERSON, type Person, personOf, RELATIVE } from "./kin.js";
import { anyOf, type Cue, cue, reachedBy, type Sentence, type Token } from "./scope.js";

/** Finds an illness or a drug that a summary gives to one person, where the text gives it only to another. */
export class OwnerCheck {
  /** For each word, whose it is at each mention, if the text says. */
  private readonly owners = new Map<string, (Person | undefined)[]>();
  private readonly isShared: boolean;
  private readonly possessions: Cue[];

  constructor(
    text: Sentence[],
    private readonly mode: Mode,
  ) {
    for (const [{ root }, owner] of readOwners(text, mode)) {
      if (!this.owners.has(root)) this.owners.set(root, []);
      this.owners.get(root)!.push(owner);
    }
    const says = (pattern: RegExp): boolean => text.some((sentence) => pattern.test(sentence.text));
    this.isShared = says(SHARED);
    this.possessions =
      mode === "prose" ? RELATIVES_POSSESSIONS : says(WRITER_TAKES) ? POSSESSIONS : [...POSSESSIONS, TAKING];
  }

  faultOf(summary: Sentence[]): string | undefined {
    if (this.isShared) return undefined;
    const owners = readOwners(summary, this.mode);
    for (const sentence of summary) {
      for (const token of reachedBy(this.possessions, sentence)) {
        const [given, stated] = [owners.get(token), this.owners.get(token.root)];
        if (!given || !stated || stated.some((owner) => !owner || mayBeSame(owner, given))) continue;
        return `Gives "${token.word}" to the ${given.name}, where the text gives it to the ${stated[0]!.name}.`;
      }
    }
    return undefined;
  }
}

const WRITER: Person = { name: "writer", kind: "self" };
const PATIENT: Person = { name: "patient", kind: "self" };

const HAS = "(?:ha[sd]|have|having|takes?|taking|is on|am on|was diagnosed with|died (?:of|from)|developed|with)";
const RELATIVES_POSSESSIONS = [cue("phrase", `${RELATIVE}(?:'s| ${HAS})`)];
const POSSESSIONS = [
  cue(
    "phrase",
    `my|his|her|${PERSON}(?:'s| ${HAS}| is)|(?<!(?:do|could|can|might|may|will|would|know if|tell if) )i (?:${HAS}|am)
    (?<=should )i (?:stop|keep)`,
  ),
];
const TAKING = cue("clause", "(?:can|should|do|may) i (?:take|use)");
const WRITER_TAKES = anyOf("i (?:\\w+ ){0,2}(?:take|use|try|borrow)|for me|myself");

/** After "I have it too", either person may have it. */
const SHARED = anyOf(String.raw`(?:have|has|had|got|get|having) (?:it|this|them|that) (?:too|as well|also)
  the same (?:thing|problem|condition|symptoms)
  so (?:do|does|did|am|have|has) (?:i|my|s?he)|both of us|we both|i (?:also |now )?have (?:it|this)`);

function mayBeSame(one: Person, other: Person): boolean {
  // Anyone's grandson or niece is a child.
  const isAlike = one.kind === other.kind || (other.name === "child" && /child|sibling$|cousin|friend/.test(one.kind));
  return isAlike && (!one.pronoun || !other.pronoun || one.pronoun === other.pronoun);
}

/** Each content word belongs to the last person named before it in its sentence, or else to a note's patient. */
function readOwners(text: Sentence[], mode: Mode): Map<Token, Person | undefined> {
  const owners = new Map<Token, Person | undefined>();
  const isToFamily = text.some((sentence) => TO_FAMILY.test(sentence.text));
  let named: Person[] = [];
  for (const { tokens, text: sentence } of text) {
    const namedBefore = named.length;
    const unnamed = mode === "prose" && !isToFamily && !/\b(?:family|fhx?)\b/.test(sentence) ? PATIENT : undefined;
    let owner = unnamed;
    tokens.forEach((token, index) => {
      const { word } = token;
      const following = tokens.slice(index + 1, index + 5).map((each) => each.word);
      const isAge =
        /^(?:my|our)$/.test(word) && /^\w+ (?:year|yr|month|week)s? old|^\d+ ?yo\b/.test(following.join(" "));
      const person = mode === "question" || KIN.test(word) ? personOf(isAge ? "child" : word) : undefined;
      if (mode === "question" && index > 0 && token.clause !== tokens[index - 1].clause) owner = undefined;
      if (person) {
        named.push(person);
        owner = person;
      } else if (/^(?:s?he|s?he's|his|her|him)$/.test(word)) {
        const pronoun = /^(?:she|her)/.test(word) ? "she" : "he";
        const giver = GIVES.test(tokens[index - 1]?.word ?? "") ? owner : undefined;
        const meant = named.findLast((each) => each !== giver && (each.pronoun ?? pronoun) === pronoun);
        // In a note, "she" just after "her mother" may be either of them.
        owner = mode === "question" ? meant : meant ? undefined : unnamed;
      } else if (mode === "question" && /^(?:i|i'm|im|i've|ive|my|me)$/.test(word)) {
        const isOwn = word === "my" ? !following.some(personOf) || owner === WRITER : isOfOneself(word, following);
        owner = isOwn ? WRITER : undefined;
      } else if (token.isContent) owners.set(token, owner);
    });
    if (mode === "prose") named = named.slice(namedBefore);
  }
  return owners;
}

/** In "a friend gave her aspirin", the aspirin is not the friend's. */
const GIVES = /^(?:g[ai]ves?|given|giving|lent|offered|handed|brought|bought|sent|prescribed)$/;
const KIN = anyOf(RELATIVE);
/** In a letter about "your mother", the relative is the patient. */
const TO_FAMILY = anyOf(`(?:your|my|the) ${RELATIVE}`);

/** "I have gout" is about the writer, and "I have a question about gout" or "I heard of gout" need not be. */
function isOfOneself(word: string, following: string[]): boolean {
  const phrase = [word, ...following].join(" ");
  const opening = OWN_STATE.exec(phrase)?.[0];
  return opening !== undefined && !ENQUIRY.test(phrase.slice(opening.length));
}

const OWN_STATE = anyOf(`^i (?:also |now |still |just )?(?:have|had|am|was|take|took|got|get|suffer|feel|use|started
  stop|keep)|^i'?m|^i'?ve`);
const ENQUIRY = anyOf(String.raw`^ (?:been |an? |some |very |so )?(?:to|not sure|(?:question|read|heard|told|look|wonder
  writ|ask|try|worr|concern|interest|search|seek|research|hop|afraid|scared|giv|notic)\w*)`);
