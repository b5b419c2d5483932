import { call, type Instruction, type Round } from "../engine/feature.ts";
import type { Holidays } from "../time/chinese-calendar.ts";

export const SCHEDULER = "SCHEDULER";

/** What the operator's settings decide about tasks. */
export interface Config {
  holidays: Holidays;
  maxActive: number;
  defaultZone: string;
}

/** Something that has happened. Its other fields depend on its type. */
export interface RaisedEvent {
  event_type: string;
  [field: string]: unknown;
}

/** Lets other features hear of an event. It returns whether the event was of any concern to it. */
export type EventListener = (round: Round, event: RaisedEvent) => Promise<boolean>;

export const raiseEvent = (event: RaisedEvent): Instruction => call(SCHEDULER, "raise_event", event);

export type Probes = object;
export type Actors = object;

/** What tasks need of other features. */
export interface Outside {
  listeners: EventListener[];
  probes: Probes;
  actors: Actors;
}
