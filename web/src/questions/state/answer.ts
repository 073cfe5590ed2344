/** What an answer is, and when it is complete. The daemon enforces the same rules. */

import type { Answer, Parameter, Question } from "../../kit/wire";

export type InputKind = "single" | "multiple" | "checklist" | "ranking" | "parameter" | "text";

export const BLANK: Answer = { choices: null, value: null, notes: "", comments: [], images: [] };

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export function inputKindOf({ shape, options, multiple }: Question): InputKind {
  if (shape === "parameter") return "parameter";
  if (options.length === 0) return "text";
  if (shape === "checklist" || shape === "ranking") return shape;
  return multiple ? "multiple" : "single";
}

export function takesFreeform(question: Question): boolean {
  return question.allowFreeform || inputKindOf(question) === "text";
}

export function rangeOf(parameter: Parameter | null): { min: number; max: number } | null {
  const { min, max } = parameter ?? {};
  return min == null || max == null ? null : { min, max };
}

/** Without the suffix that the page shows as a badge. */
export function labelOf(question: Question, choice: number): string {
  const label = question.options[choice]?.label ?? "";
  if (!question.recommendation?.choices?.includes(choice)) return label;
  return label.replace(/\(recommended\)\s*$/i, "").trim() || label;
}

export function orderOf(question: Question, choices: number[] | null): number[] {
  return choices ?? question.options.map((_, index) => index);
}

function hasFreeform({ notes, comments, images }: Answer): boolean {
  return Boolean(notes.trim() || images.length || comments.some(({ text }) => text.trim()));
}

export function isBlank(answer: Answer): boolean {
  return answer.choices === null && !answer.value?.trim() && !hasFreeform(answer);
}

export function isSameAnswer(one: Answer, other: Answer): boolean {
  const essence = ({ choices, value, notes, comments, images }: Answer) =>
    JSON.stringify([
      choices,
      value?.trim() || null,
      notes.trim(),
      comments.map(({ text }) => text.trim()),
      images.map(({ sha256 }) => sha256),
    ]);
  return essence(one) === essence(other);
}

/** The answer as it would be sent. An untouched ranking stands in the order shown. */
export function finished(question: Question, draft: Answer | null): Answer {
  const answer = draft ?? BLANK;
  const isRanking = inputKindOf(question) === "ranking";
  return {
    ...answer,
    choices: isRanking ? orderOf(question, answer.choices) : answer.choices,
    value: answer.value?.trim() || null,
    comments: answer.comments.filter(({ text }) => text.trim()),
  };
}

/** What the operator still has to do, or null when the draft can be sent. */
export function whatIsMissing(question: Question, draft: Answer | null): string | null {
  const answer = finished(question, draft);
  const kind = inputKindOf(question);
  if (!question.required && isBlank(answer)) return null;
  if (kind === "parameter") return whatValueLacks(question.parameter, answer.value);
  if (!isBlank(answer)) return null;
  if (kind === "text") return "Write an answer.";

  const action = {
    single: "Choose an option",
    multiple: "Choose one or more options",
    checklist: "Tick what applies or “None of these”",
    ranking: "Rank the options",
  }[kind];
  return question.allowFreeform ? `${action}, or write a note.` : `${action}.`;
}

/** With only one bound, a value may be any text, but a number must respect the bound. */
function whatValueLacks(parameter: Parameter | null, value: string | null): string | null {
  const { min = null, max = null } = parameter ?? {};
  const number = value && DECIMAL.test(value) ? Number(value) : null;
  const isBelow = number !== null && min !== null && number < min;
  const isAbove = number !== null && max !== null && number > max;
  if (rangeOf(parameter) && (number === null || isBelow || isAbove)) {
    return `Enter a number from ${min} to ${max}.`;
  }
  if (isBelow) return `Enter at least ${min}.`;
  if (isAbove) return `Enter at most ${max}.`;
  return value ? null : "Enter a value.";
}

/** Takes the recommendation, and keeps whatever the operator has written. */
export function withRecommendation(answer: Answer, recommendation: Answer): Answer {
  const isNoted = answer.notes.includes(recommendation.notes);
  return {
    ...answer,
    choices: recommendation.choices ?? answer.choices,
    value: recommendation.value ?? answer.value,
    notes: isNoted ? answer.notes : `${recommendation.notes}\n${answer.notes}`.trim(),
  };
}
