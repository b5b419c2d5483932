export interface CalendarOptions {
  from?: string;
  to?: string;
  zone?: string;
  json?: boolean;
}

export async function calendar(_file: string, _options: CalendarOptions): Promise<void> {}
