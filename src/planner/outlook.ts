// Weather and commutes, as the planner uses them.
import { z } from "zod";
import { ASSUMED_COMMUTE_MINUTES } from "../calendar/defaults.ts";
import { inTimeOrder, type Occurrence, occurrencesIn, occurrencesOf } from "../calendar/occurrences.ts";
import { dateText } from "../engine/dates.ts";
import { ANY_ORIGIN, defineTool, type Tool, type Turn } from "../engine/feature.ts";
import { Fetched } from "../engine/fetched.ts";
import type { Db } from "../store/database.ts";
import type { Person } from "../store/tables.ts";
import { wallAt } from "../time/wall.ts";
import type { Config } from "./config.ts";
import { quoted } from "./describe.ts";
import type { PlanRequest } from "./drafts/request.ts";
import { dayOf, homeCityOf, isKnown, type Journey, lookUp, skyOf } from "./journeys.ts";

/** Its licence asks for this link beside its data. */
const OPEN_METEO = "https://open-meteo.com/";
const MAX_PLACES = 8;
const LIKELY_PERCENT = 50;

function weatherNote({ start }: Occurrence, { weather }: Journey, turn: Turn): string {
  const { outlook } = turn.words.planner;
  if (typeof weather === "string") return outlook.gaps[weather];
  const day = dayOf(weather, start, turn.zone);
  if (!day) return outlook.gaps.noDay;
  const sky = skyOf(day);
  const degrees = [day.low, day.high].flatMap((value) => (value === undefined ? [] : Math.round(value)));
  const parts = [
    ...(sky ? [outlook.skies[sky]] : []),
    ...(degrees.length > 0 ? [outlook.degrees(degrees)] : []),
    ...(day.chance === undefined ? [] : [outlook.chance(day.chance)]),
  ];
  return outlook.forecast(weather.place.name, dateText(wallAt(start, turn.zone), turn), parts, OPEN_METEO);
}

/** The request with what could be looked up, and what its draft should say about that. Never rejects for a look-up. */
export async function lookAhead(
  db: Db,
  turn: Turn,
  request: PlanRequest,
  { lookups, holidays }: Config,
): Promise<{ request: PlanRequest; notes: string[] }> {
  const { person, zone, words, now } = turn;
  const { outlook } = words.planner;
  const trips = inTimeOrder([
    ...(await occurrencesIn(db, person.id, request.period, holidays)),
    ...request.events.flatMap((event) => occurrencesOf(event, request.period, holidays)),
  ]).filter(({ event, start }) => event.commuteMinutes > 0 && start > now);
  if (trips.length === 0) return { request, notes: [] };
  const home = await homeCityOf(db, person);
  const placeOf = ({ event }: Occurrence): string | undefined => (!event.isPrivate && event.place) || undefined;
  const places = [...new Set(trips.map(placeOf))].slice(0, MAX_PLACES);
  const journeys = await Promise.all(places.map((to) => lookUp(lookups, { home, zone, to, isLocal: true })));
  const notes = new Set<string>();
  let { events } = request;
  for (const trip of trips) {
    const { event } = trip;
    const journey = journeys[places.indexOf(placeOf(trip))] ?? { weather: "off" };
    notes.add(weatherNote(trip, journey, turn));
    if (!journey.drive || !event.commuteAssumed) continue;
    const { from, to, minutes } = journey.drive;
    notes.add(outlook.drive(quoted(event.title, words), from.name, to.name, minutes));
    // A draft changes no stored event, so one of those keeps its default, with the drive noted beside it.
    events = events.map((one) => (one === event ? { ...one, commuteMinutes: minutes, commuteAssumed: false } : one));
  }
  return { request: { ...request, events }, notes: [...notes] };
}

/** Whether rain is forecast that day at `place`, or else where the person is. Nothing if that cannot be checked. */
export async function rainsAt(
  db: Db,
  { lookups, defaultZone }: Config,
  { person, at, place }: { person: Person; at: number; place?: string },
): Promise<boolean | undefined> {
  const zone = person.zone ?? defaultZone;
  const { weather } = await lookUp(lookups, {
    home: place ? undefined : await homeCityOf(db, person),
    zone,
    to: place,
  });
  const day = typeof weather === "string" ? undefined : dayOf(weather, at, zone);
  if (!day || (day.code ?? day.chance) === undefined) return undefined;
  const sky = skyOf(day) ?? "";
  return /drizzle|rain|showers|thunderstorm/.test(sky) || (sky !== "snow" && (day.chance ?? 0) >= LIKELY_PERCENT);
}

export function contextTool({ lookups }: Config): Tool {
  return defineTool({
    name: "get_context_data",
    description:
      "Weather in a town (by default theirs), and the commute there. A plan looks these up and shows them itself.",
    schema: z.object({ place: z.string().trim().max(200).optional() }),
    origins: ANY_ORIGIN,
    reads: true,
    prepare: async ({ person, zone }, { place }, db) =>
      lookUp(lookups, { home: await homeCityOf(db, person), zone, to: place }),
    async run({ words }, _args, { weather, drive }) {
      const { outlook } = words.planner;
      const commute = drive
        ? { from: drive.from.name, to: drive.to.name, driving_minutes: drive.minutes }
        : `Unknown. Code gives an event with a place a default of ${ASSUMED_COMMUTE_MINUTES} minutes each way.`;
      if (typeof weather === "string") {
        const why = outlook.gaps[weather];
        return new Fetched({ weather: `Unknown: state none. Code tells them: ${why}`, commute }, { lines: [why] });
      }
      const days = weather.days.filter(isKnown).map((day) => ({
        date: day.date,
        sky: skyOf(day),
        low_c: day.low,
        high_c: day.high,
        precipitation_percent: day.chance,
      }));
      return new Fetched(
        { weather: { place: weather.place.name, days }, commute },
        { lines: [[outlook.source(weather.place.name), { text: "Open-Meteo", url: OPEN_METEO }]] },
      );
    },
  });
}
