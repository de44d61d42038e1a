import { compiledLexicon } from "../../../lexicons/build/cache.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import { expectMarked, fixed, newAssistant, onlyFinding } from "../marked-document.js";

/** For tests of the algorithms themselves. */
export const lexiconFolder = await compiledLexicon();
export const speller = new Speller(lexiconFolder);

/** Plain text, with the lexicon as its sources now are. */
const PLAIN = { languageId: "plaintext", using: newAssistant({ speller }) };

/** Exactly the «marked» words are flagged, and their first suggestions make `corrected`. */
export const check = (marked, corrected, options) => expectMarked(marked, corrected, { ...PLAIN, ...options });
export const fixAll = (text, options) => fixed(text, { ...PLAIN, ...options });
export const adviceOn = (text, options) => onlyFinding(text, { ...PLAIN, ...options });
