import type { Dialect } from "../../lexicon/dialects.js";

/** What a text shows of its writer's ways, as the checker gathers it. */
export interface Habits {
  /** By key, for each word that the lexicon lacks, flagged or not. */
  unknownWords: Map<string, WordUse>;
  /** How many more of the words are British alone than American alone. */
  britishLead: number;
  /** How many more of the characters are in other languages than in English. */
  foreignLead: number;
}

export interface WordUse {
  count: number;
  /** Somewhere it stands where a person's name does, or has a capital in mid-sentence. */
  isName: boolean;
  /** Somewhere a dose follows it. */
  isDosed: boolean;
}

/** What the whole document says of one word. A caution in one place holds in all. */
export interface Usage extends WordUse {
  /** The dialect that the document leans to. */
  dialect?: Dialect;
  isInForeignDocument: boolean;
}

/** More uses say no more, so typing another changes no advice. */
const MOST_COUNTED = 4;
const UNUSED: WordUse = { count: 0, isName: false, isDosed: false };

export function usageOf(key: string, { unknownWords, britishLead, foreignLead }: Habits): Usage {
  const dialect = britishLead > 0 ? "en-GB" : britishLead < 0 ? "en-US" : undefined;
  return { ...(unknownWords.get(key) ?? UNUSED), dialect, isInForeignDocument: foreignLead > 0 };
}

export function addUse(unknownWords: Habits["unknownWords"], key: string, use: WordUse): void {
  const { count, isName, isDosed } = unknownWords.get(key) ?? UNUSED;
  unknownWords.set(key, {
    count: Math.min(MOST_COUNTED, count + use.count),
    isName: isName || use.isName,
    isDosed: isDosed || use.isDosed,
  });
}

export function mergeHabits(parts: Habits[]): Habits {
  const whole: Habits = { unknownWords: new Map(), britishLead: 0, foreignLead: 0 };
  for (const { unknownWords, britishLead, foreignLead } of parts) {
    for (const [key, use] of unknownWords) addUse(whole.unknownWords, key, use);
    whole.britishLead += britishLead;
    whole.foreignLead += foreignLead;
  }
  return whole;
}
