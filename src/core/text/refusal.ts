/** An expected failure, as a value: what cannot be done, in words for the user. */
export interface Refusal {
  refused: string;
}

export const refuse = (why: string): Refusal => ({ refused: why });
export const isRefusal = (value: unknown): value is Refusal =>
  typeof value === 'object' && value !== null && 'refused' in value;
