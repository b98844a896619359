/** What Python tells a lesson. Its other half is kabal_widget/widgets/lesson/view.py. */

export interface Span {
  /** For a card, its name in words. */
  text: string;
  style: "plain" | "em" | "strong";
  card: string | null;
}

/** A paragraph, or an item of a list. */
export interface Block {
  item: boolean;
  spans: Span[];
}

export type Tone = "right" | "wrong" | "hint";

export interface LessonView {
  title: string;
  steps: { title: string; state: "solved" | "shown" | "open" | "reading" }[];
  step: number;
  table: string;
  text: Block[];
  /** Where to tap or drag. */
  on_screen: Block[];
  /** A choice has a tone once it has been chosen. */
  choices: { text: Block[]; tone: Tone | null }[];
  figures: [label: string, value: number][];
  feedback: { tone: Tone; text: Block[] } | null;
  note: string | null;
  /** Whether a wrong move lies on the table, to be taken back. */
  is_slip: boolean;
  /** Tells a repeated reply from no change. */
  serial: number;
  /** Whether the step has a task that is not done yet. */
  waiting: boolean;
  /** The buttons that would do something now. */
  can: string[];
  summary: string | null;
  /** At the last step, the title of the lesson that follows. */
  sequel: string | null;
  pupil: string | null;
  /** About whose work this is, with the buttons that answer it. */
  notice: string | null;
  answers: { label: string; action: string; name: string | null }[];
  is_unsaved: boolean;
  /** The pupils who have work on this computer. */
  names: string[];
  /** The work that a pupil may call their own. */
  claims: { key: string; text: string; is_named: boolean; is_here: boolean }[];
  is_kept_by_browser: boolean;
}
