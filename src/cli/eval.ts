export interface EvalOptions {
  only?: string;
  json?: boolean;
}

export async function evaluate(_options: EvalOptions): Promise<void> {}
