/** In nats, or as factors on nats. Chosen on the dev sets. */
const SAME_SOUND_BONUS = 1.5;
const FULL_PRICE_EDITS = 6;
const FURTHER_EDITS_WEIGHT = 0.75;

/** Someone who spells by ear makes many edits at once, so those past the first few count for less. */
export function channelCost(editCost: number, soundsTheSame: boolean): number {
  if (!soundsTheSame) return editCost;
  return editCost - Math.max(0, editCost - FULL_PRICE_EDITS) * (1 - FURTHER_EDITS_WEIGHT) - SAME_SOUND_BONUS;
}
