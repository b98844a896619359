/** What Python tells a review. Its other half is kabal_widget/widgets/review.py. */
import type { Verdict } from "../board/view";

export type Grade = "mistake" | "risk" | "bad luck";
/** The sampled deals in one position. The share is null where too many are undecided. */
export type Tally = [won: number, lost: number, unknown: number, share: number | null];

export interface ReviewView {
  summary: string;
  /** How many positions in a row have each verdict, in the true deal. */
  stretches: [Verdict, number][];
  /** After each number of moves. */
  tallies: Tally[];
  /** How many of the first positions had unseen cards. */
  sampled: number;
  marked: [move: number, grade: Grade][];
  work: "going" | "stopped" | "done";
  step: number;
  turning_point: number;
  /** Of the move that was played next. */
  judgement: string;
  reason: string;
  message: string;
  tone: "move" | "good" | "bad";
  can_win: boolean;
  board: string;
}
