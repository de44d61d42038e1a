import { EXTRACT_MODEL, ownCandidate } from "./candidate.js";
import type { Choice } from "./choose.js";
import { isToAClinic } from "./clinic-message.js";
import { extract } from "./extract.js";
import { LEAST_CHANCES } from "./faithfulness/truth-chance.js";
import { putsAQuestion } from "./mode.js";
import type { TaggedWord } from "./salience/tagger.js";
import { sentencesIn } from "./words.js";

/**
 * A question that may well be false gives way to the writer's own requests, the sooner the better a summary they make.
 * A doubtful draft that still stands has a notice.
 */
export function withDoubt(text: string, choice: Choice, words?: TaggedWord[], levels = LEAST_CHANCES): Choice {
  const [{ features, score }] = choice.candidates;
  if (features.truth === undefined) return choice;
  const own = words && extract(text, words, "question", draftsIn(choice));
  if (!own || features.truth >= levels[kindOf(text, own)]) {
    return isInDoubt(choice) ? { ...choice, notice: "This may not be what the text asks, so check it." } : choice;
  }
  const notice = "No model's summary was sure to be true to the text, so these are the text's own words.";
  return { ...choice, summary: own, candidates: [ownCandidate(own, score), ...choice.candidates], notice };
}

/** What the quotations need not repeat. Beside a summary that is in doubt, every request stands as it was typed. */
export function trustedPartOf(choice: Choice): string {
  return isInDoubt(choice) ? "" : choice.summary;
}

/** All that the models wrote. Even a false draft tells what the text is about. */
export function draftsIn({ candidates, dropped }: Choice): string[] {
  return [...candidates, ...dropped].flatMap(({ model, text }) => (model === EXTRACT_MODEL ? [] : text));
}

function kindOf(text: string, requests: string): keyof typeof LEAST_CHANCES {
  if (isToAClinic(text)) return "ofMessageToClinic";
  return sentencesIn(requests).some(putsAQuestion) ? "ofPlainQuestion" : "ofPlea";
}

function isInDoubt({ candidates }: Choice): boolean {
  return (candidates[0].features.truth ?? 1) < LEAST_CHANCES.unremarked;
}
