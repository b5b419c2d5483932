// What can be looked up about going somewhere. The planner asks; tools know whom.

/** `why` is "timeout", "unreadable", a status or an error's code, and so is safe to log. */
export type Answer<Value> = { ok: true; value: Value } | { ok: false; why: string };

export interface Point {
  latitude: number;
  longitude: number;
}

export interface Town extends Point {
  name: string;
  zone?: string;
}

export interface DayWeather {
  /** At the place. */
  date: string;
  /** WMO 4677. */
  code?: number;
  high?: number;
  low?: number;
  /** Of precipitation, in percent. */
  chance?: number;
}

/** Each is absent if its service is off, and none rejects. */
export interface Lookups {
  /** Likeliest first. */
  places?(name: string, language: string): Promise<Answer<Town[]>>;
  forecast?(at: Point): Promise<Answer<DayWeather[]>>;
  /** In minutes. */
  drive?(from: Point, to: Point): Promise<Answer<number>>;
}
