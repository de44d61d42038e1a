import { type Span, touches } from "./span.js";

/** The part of `old` that is left when what it shares with `text` at either end is taken away. */
export function changedSpan(old: string, text: string): Span {
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  let tail = 0;
  for (const step of COMPARISON_STEPS) {
    while (head + step <= shorter && old.slice(head, head + step) === text.slice(head, head + step)) head += step;
  }
  for (const step of COMPARISON_STEPS) {
    const part = (of: string): string => of.slice(of.length - tail - step, of.length - tail);
    while (head + tail + step <= shorter && part(old) === part(text)) tail += step;
  }
  return { start: head, end: old.length - tail };
}

/** The places in `old` that the change to `text` did not touch, where they now lie. */
export function untouchedPlaces<Place extends Span>(places: Place[], old: string, text: string): Place[] {
  if (places.length === 0 || old === text) return places;
  const changed = changedSpan(old, text);
  const shift = text.length - old.length;
  return places
    .filter((place) => !touches(place, changed))
    .map((place) =>
      place.end < changed.start ? place : { ...place, start: place.start + shift, end: place.end + shift },
    );
}

/** Engines compare two slices far faster than a loop compares their characters. */
const COMPARISON_STEPS = [16384, 512, 16, 1];
