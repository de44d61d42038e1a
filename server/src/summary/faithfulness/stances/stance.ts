import { type Cue, cue } from "../scope.js";

/** A way for a text to name something without saying that it is so. */
export interface Stance {
  /** What puts a word of the text under it. These are narrow, since a wrong one drops a true summary. */
  cues: Cue[];
  /** What shows that a summary has kept it. These are wide, for the same reason. */
  kept: RegExp;
  /** What a statement must say of the word to go against it. With none, naming the word is enough. */
  contraries?: Cue[];
  /** The same for a question, which goes against it only by taking something for granted. */
  presuppositions: Cue[];
  /** Whether it overrules what the text said earlier, as stopping a drug does. */
  isFinal?: boolean;
  fault(word: string): string;
}

/** An auxiliary or an adverb between a subject and what is said of it. */
export const BE = String.raw`(?:(?:is|are|was|were|has|have|had|been|be|being|will|should|must|now|also|then|therefore
  still|remains?|seems?|appears?|felt|thought|considered|deemed|to|very|permanently|temporarily|most|highly|strongly
  since) )`;

/** What a question takes for granted that someone has. */
export const HAVING = [
  cue(
    "phrase",
    `my|(?<!(?:do|could|can|might|may|should|will|would|whether|know if|tell if) )i (?:have|am)(?! to| at| a candidate)
    (?:someone|people|person|patients?) with`,
  ),
];

/** What a question takes for granted that someone takes. */
export const TAKING = [
  cue("list", "(?:while|when|if|since) (?:i am |i'm )?(?:on|taking|using)|(?:keep|continue) (?:taking|using)"),
];

/** Words by which a summary shows that something is not so, has ended, or is unsure. */
export const NEGATIVE = String.raw`no|not|non\w*|never|neither|nor|none|without|negative|absen\w+|free|den(?:y|ie[sd])
  unable|fail\w*|lack\w*
  unlikely|rul\w+ out|exclu\w+|instead|rather|declin\w+|refus\w+|avoid\w*|against|contraindicat\w+|allerg\w+
  intoleran\w+
  unsuitable|inappropriate|unnecessary|ineffective|cancel\w+|wait\w*|delay\w*|defer\w*|postpon\w+|withh[eo]ld\w*
  normal|clear|only|unchanged`;

export const ENDED = String.raw`stop\w*|discontinu\w+|h[eo]ld\w*|withh[eo]ld\w*|paus\w+|withdr[ae]w(?!al)\w*|off
  replac\w+
  suspend\w*|skip\w*|omit\w*|ceas\w+|quit\w*|wean\w*|taper\w*|resol\w+|settl\w+|previous\w*|former\w*|until`;

export const UNSURE = String.raw`possibl[ey]|possibilit\w+|probabl[ey]|(?:un)?likely|suspect\w*|suspici\w+|presum\w+
  concern\w*|worr\w+|fear\w*
  may|might|could|can|would|perhaps|maybe|suggest\w*|consistent|compatible|keeping|favou?r\w*|think\w*|thought
  believ\w+|felt
  suspects|appear\w*|seem\w*|apparent\w*|potential\w*|consider\w*|question\w*|query|whether|if|unless|risks?|exclu\w+
  rul\w+ out|differential|uncertain|unclear|unconfirmed|indeterminate|equivocal|provisional|working|pending|await\w*
  (?:assess|evaluat|investigat|test|check|look)\w* for
  points?|pointing|hint\w*|trend\w*|tend\w*|option\w*|discuss\w*|offer\w*|in case|chance`;

/** What a statement says is being taken, or is to be. */
export const IN_USE = [
  cue(
    "list",
    String.raw`continu(?:es?|ing)(?: on| with)?|remains? on|stay on|(?:is|are|still|home|discharged) on|takes?
    (?:is|are|keep|keeps) taking
    (?:start(?:s|ed)?|begins?|commenced?)(?: on)?|(?:is|being|be) (?:treated with|given|prescribed)
    (?:switched|changed) to|resume|restart|uses?|taking|plan is(?: for)?`,
  ),
  cue("clause", "(?:finish|complete)(?= \\w+ (?:more )?(?:days|weeks))"),
  cue("subject", `${BE}{1,4}(?:continued|started|commenced|increased|prescribed)|continues`),
];
