/** What Python sends. Its halves are widgets/player/reel.py and the widgets' `_describe`. */
import type { PileLayout } from "../table/frame";
import type { MarkSet } from "../table/marks";

/** One line of moves. Step n is `frames[n]`, and `moves[n]` leads on from it. */
export interface Reel {
  name: string;
  outcome: string;
  how: string;
  layout: PileLayout[];
  frames: string[];
  moves: [card: string | null, pile: string][];
  words: string[];
  /** The words in short, for the list. */
  briefs: string[];
  notes: Record<number, string>;
  series: { name: string; values: number[] }[];
  won: boolean;
  /** The illegal step that follows the last position. */
  fault: { summary: string; written: string; reason: string } | null;
  /** What is pointed out in the last position. */
  ending: MarkSet;
}

export interface PlayerView {
  title: string;
  four_colour: boolean;
  speeds: number[];
  formats: string[];
  take_over?: boolean;
  /** Null if the line has no run to unfold. */
  unfold?: boolean | null;
  /** Of two lines, the first move that differs, and that in words. */
  parting?: number | null;
  summary?: string;
}

export function lastStep(reels: Reel[]): number {
  return Math.max(...reels.map(({ moves }) => moves.length));
}

export function marksAt({ moves, ending }: Reel, step: number): MarkSet {
  const move = moves[step];
  if (!move) return ending;
  const [card, pile] = move;
  return card ? { highlights: [card], arrows: [[card, pile]] } : { highlights: [pile] };
}
