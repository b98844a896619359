/** What Python tells a review. Its other half is kabal_widget/widgets/review/. */
import type { Verdict } from "../board/view";

export type Grade = "mistake" | "risk" | "bad luck";
export type Question = "impossible" | "better" | "lesson";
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
  /** After how many moves the game was first lost, if that is known. */
  lost_since: number | null;
  /** The number of the move that `judgement` is about. */
  graded: number;
  judgement: string;
  /** Empty until they have been worked out. */
  answers: Partial<Record<Question, string>>;
  has_cause: boolean;
  /** The name of the kind of mistake. */
  pattern: string | null;
  method: string[];
  can_deepen: boolean;
  message: string;
  tone: "move" | "good" | "bad";
  can_win: boolean;
  board: string;
}
